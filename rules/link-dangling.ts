import { defineRule, missingFileCauses, sampleMap } from '../src/kit/index.js';
import { type LinkReference, replace, type Skill } from '../src/model/index.js';
import {
  filePartOf,
  isHistoryFile,
  isPlaceholderPath,
  isTemplateFile,
  linkDestination,
  matchesElsewhere,
  nearMisses,
} from '../src/references/index.js';
import {
  dirName,
  extension,
  joinPath,
  listOf,
  percentDecoded,
  quote,
  relativePath,
} from '../src/util/index.js';

const forms = { 'skills/pdf/references/forms.md': '# Forms\n' };

export default defineRule({
  id: 'link-dangling',
  severity: 'error',
  fix: 'unsafe', // The nearest file may not be the one that was meant.
  docs: {
    summary: 'Every link, image and used definition leads to a file.',
    why: 'An agent that follows a dead link wastes a turn, then goes on without the instructions. URLs, web routes and placeholders are not checked.',
    bad: {
      ...forms,
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'Read [forms](reference/forms.md).' }),
    },
    good: {
      ...forms,
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'Read [forms](references/forms.md).' }),
    },
  },
  check({ skill, workspace, report }) {
    for (const reference of skill.links(({ status }) => status === 'missing')) {
      const { link, document, written, path } = reference;
      const from = dirName(document.path);
      const part = filePartOf(reference);
      const suffix = document.text.slice(part.end, link.destination.end);
      const pointTo = (target: string): string =>
        linkDestination(relativePath(from, target)) + suffix;
      const shared = { at: link, subject: written, related: [path] };

      const withSlashes = joinPath(from, percentDecoded(part.value).replaceAll('\\', '/'));
      if (workspace.files.kind(withSlashes)) {
        const message = `Link target ${quote(written)} has a backslash, which separates folders only on Windows`;
        report({
          ...shared,
          message,
          help: `Write ${quote(pointTo(withSlashes))}`,
          edits: [replace(link.destination, pointTo(withSlashes))],
          unsafe: false,
          cause: 'backslash',
          causeHelp: 'Run `skills lint --fix` to write each with `/`',
        });
        continue;
      }
      const own = nearMisses(skill, path).filter((each) => each !== document.path);
      if (isIllustration(reference, skill, own.length > 0)) continue;
      const candidates = own.length > 0 ? own : matchesElsewhere(written, from, workspace.files);
      const [only] = candidates.length === 1 ? candidates : [];
      report({
        ...shared,
        ...missingFileCauses(reference, skill, workspace),
        message: `Link target ${quote(written)} does not exist`,
        help:
          candidates.length > 0
            ? `Change it to ${listOf(
                candidates.map((each) => quote(pointTo(each))),
                3,
                'or',
              )}, the closest match`
            : 'Add the file, or remove the link',
        edits: only === undefined ? [] : [replace(link.destination, pointTo(only))],
      });
    }
  },
});

/** A stand-in such as `[text](url)`, or part of a page that shows what the agent is to write. */
function isIllustration(
  { link, document, written }: LinkReference,
  skill: Skill,
  hasNearMiss: boolean,
): boolean {
  const name = relativePath(skill.dir, document.path);
  const namesNoFile =
    !extension(written) &&
    !written.endsWith('/') &&
    !/^(?:\.\.\/|(?:\.\/)?(?:references?|scripts|assets)\/)/.test(written);
  if (isHistoryFile(name) || (namesNoFile && (hasNearMiss || !written.startsWith('./'))))
    return true;
  if (hasNearMiss) return false;

  const { text } = document;
  const around = [
    text
      .slice(Math.max(0, link.start - 200), link.start)
      .split('\n')
      .at(-1),
    text.slice(link.end, link.end + 200).split('\n')[0],
  ];
  const besideBlank = around.some((part) =>
    /(?<![\]\w])\[[A-Z][A-Za-z ]{2,}\](?![([:])/.test(part ?? ''),
  );
  return isPlaceholderPath(written) || isTemplateFile(name) || besideBlank;
}
