import { profileOf } from '../../profiles/profile.js';
import type { Project } from '../../project/project.js';
import { groupBy, listOf, quote } from '../../util/index.js';

/** `--profile` holds skills to a harness wherever they are, so a clean run does not show that it will find them. */
export function unscannedNotes(project: Project): string[] {
  const { adopted } = project.workspace();
  // Many harnesses can install a plugin, and a mirror may bring a skill into a root that is scanned.
  const unseen = adopted.filter(
    ({ plugin, harness, skills }) =>
      !plugin &&
      harness.kind === 'program' &&
      skills.some(({ views }) =>
        views.every((view) => view.harness !== harness || adopted.includes(view.root)),
      ),
  );
  return [...groupBy(unseen, ({ harness }) => harness)].map(([harness, roots]) => {
    const folders = roots.map(({ path }) => project.quoted(path));
    return `${harness.title} does not look in ${listOf(folders, 3, 'or')}. It finds a project's skills in ${quote(profileOf({ harness }).scaffold.root)}.`;
  });
}
