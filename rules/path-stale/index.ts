import { isRemovedByChange, missingPathsOf } from '../../src/analysis/index.js';
import { defineRule, type Problem, sampleMap } from '../../src/kit/index.js';
import { distinctViews, replace, type Workspace } from '../../src/model/index.js';
import type { CitedPath } from '../../src/references/index.js';
import { isWithin, quote, relativePath } from '../../src/util/index.js';
import { isCaption, isUnrecorded, type StalePath, stalePaths, successorOf } from './stale.js';

const citing = (path: string): Record<string, string> => ({
  '.claude/skills/rates/SKILL.md': sampleMap('rates', { body: `Read \`${path}\` first.` }),
});
const moved = { 'src/pricing/rates.ts': 'export {};\n' };

export default defineRule({
  id: 'path-stale',
  severity: 'warning',
  scope: 'workspace',
  fix: 'safe',
  refines: ['path-dangling', 'link-dangling', 'reference-case'],
  docs: {
    summary: 'A skill cites no file or folder that the repository once had and has lost.',
    why: 'The agent is sent to code that is gone. With `--base` or `--staged`, it is an error if the change removed the path, unless that is only the caption of a code listing. A published skill is checked only inside its plugin. Generated files, and text that tells of an old place, are left alone, and a path that git never had is a note.',
    fixes: "`--fix` follows git's rename.",
    before: { ...citing('src/billing/rates.ts'), 'src/billing/rates.ts': 'export {};\n' },
    bad: { ...citing('src/billing/rates.ts'), ...moved },
    good: { ...citing('src/pricing/rates.ts'), ...moved },
  },
  check({ selected, workspace, report }) {
    const missing = distinctViews(selected).flatMap((skill) => missingPathsOf(skill, workspace));
    if (missing.length === 0 || !workspace.files.hasGit()) return;
    for (const stale of stalePaths(missing, workspace)) report(problemOf(stale, workspace));
    for (const { mention, written } of missing.filter((each) => isUnrecorded(each, workspace)))
      report({
        at: mention,
        severity: 'info',
        subject: written,
        message: `Path ${quote(written)} does not exist, and git has no record of it`,
        help: 'Correct it, unless it is an example or a file that is made later',
      });
  },
});

function problemOf(stale: StalePath, workspace: Workspace): Problem {
  const { mention, opening, spelling, written, place, commit, movedTo } = stale;
  const isNew = isRemovedByChange(place.path, workspace);
  const successor = successorOf(stale);
  const verb = movedTo === undefined ? 'removed' : successor === undefined ? 'archived' : 'moved';
  const actor = isNew ? 'this change' : commit ? `commit ${commit}` : 'an uncommitted change';
  const where = place.path === written ? 'it' : quote(place.path);
  const newSpelling = successor && respelt(stale, place.base, successor);
  const start = mention.start + opening.length;
  const span = { file: mention.file, start, end: start + spelling.length };
  const byCommit = {
    message: `Commit ${commit ?? ''} moved or removed several paths that skills cite`,
    help: 'Correct each mention. `skills lint --fix` follows the files that git saw renamed',
  };
  return {
    at: mention,
    severity: isNew && !isCaption(mention) ? 'error' : 'warning',
    subject: written,
    cause: place.path,
    related: [place.path],
    message: `Path ${quote(written)} is gone: ${actor} ${verb} ${where}`,
    help: successor
      ? `Change it to ${quote(newSpelling ?? successor)}`
      : 'Cite what took its place, or remove the mention',
    edits: newSpelling === undefined ? [] : [replace(span, newSpelling)],
    widerCauses: commit ? [{ ...byCommit, key: commit, least: 2 }] : [],
  };
}

/** The new place, written in the manner of the old one. Absent if it cannot be. */
function respelt(
  { spelling, written }: CitedPath,
  base: string,
  movedTo: string,
): string | undefined {
  // A path that starts in a package or a plugin may be read from there, so it cannot be led out.
  if (!isWithin(base, movedTo) && !written.startsWith('../')) return undefined;
  const path = relativePath(base, movedTo);
  // A space or a quote would need the quoting of whatever holds the path.
  if (/[^\p{L}\p{N}_./@+$[\]()-]/u.test(path)) return undefined;
  if (/[$[(]/.test(path) && !/[$[(]/.test(written)) return undefined;
  return /\\(?!_)/.test(spelling) ? path.replaceAll('/', '\\') : path;
}
