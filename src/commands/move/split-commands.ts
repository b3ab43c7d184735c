import type { Replacement } from '../../model/index.js';
import type { Project } from '../../project/project.js';
import { isInInlineCommand } from '../../references/index.js';
import { placesOf } from '../../upkeep/texts.js';
import { listOf, overlaps, quote, SkillsError } from '../../util/index.js';
import type { Move } from './operands.js';

/** Refuses a new path with a space where a command has the old one unquoted. */
export function refuseSplitCommands(
  { to }: Move,
  edits: readonly Replacement[],
  project: Project,
): void {
  const workspace = project.workspace();
  const broken = edits
    .filter(({ text }) => text.includes(' '))
    .filter((edit) =>
      workspace.references.from(edit.file).some((reference) => {
        if (reference.kind !== 'path' || !overlaps(reference, edit)) return false;
        const { mention, document } = reference.found;
        const isCommand =
          mention.region.kind === 'code-block' || isInInlineCommand(mention, document);
        const isQuoted = /["']/.test(document.text.charAt(mention.end));
        return isCommand && !isQuoted && !mention.text.includes(' ');
      }),
    );
  if (broken.length === 0) return;
  const places = placesOf(broken, workspace).map(
    ({ file, line }) => `${project.display(file)}:${line}`,
  );
  throw new SkillsError(
    `The space in ${quote(project.display(to))} would break the command at ${listOf(places)}. Quote the path there first, or choose another.`,
  );
}
