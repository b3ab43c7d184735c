import {
  baseName,
  count,
  defineRule,
  dirName,
  groupBy,
  isMarkdown,
  isWithin,
  listOf,
  quote,
  sampleMap,
  type Skill,
  type SkillFile,
  textsOption,
  wholeFile,
  type Workspace,
} from '../src/kit/index.js';

/** Files that are there for people or tools, not for the agent. */
const CONVENTIONAL = /^(?:\.|_|readme|licen[cs]e|notice|changelog|copying|attribution)/i;
const forms = { 'skills/pdf/references/forms.md': '# Forms\n' };

export default defineRule({
  id: 'reference-orphan',
  severity: 'warning',
  docs: {
    summary: 'Every file under `references/` can be reached from a Map.',
    why: 'An agent reads a file only when something points to it. A link, a path, a bare name, its folder or a glob all count.',
    bad: { ...forms, 'skills/pdf/SKILL.md': sampleMap('pdf') },
    good: {
      ...forms,
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'For forms, read `references/forms.md`.' }),
    },
  },
  options: {
    schema: {
      folders: textsOption(
        "The skill's folders to check. `.` means the Markdown files of the whole skill.",
      ),
    },
    defaults: { folders: ['references', 'reference'] },
  },
  check({ skill, workspace, options, report }) {
    const isChecked = ({ name, path }: SkillFile): boolean =>
      path !== skill.path &&
      !CONVENTIONAL.test(baseName(name)) &&
      options.folders.some((folder) =>
        folder === '.' ? isMarkdown(name) : isWithin(folder, name),
      );
    const unreached = skill.files.filter(isChecked).filter(({ path }) => !skill.hops.has(path));
    // What an unreadable file points to is unknown.
    if (
      unreached.length === 0 ||
      skill.documents.some(({ unreadable, path }) => unreadable && skill.hops.has(path))
    )
      return;

    const cited = citedByOthers(skill, workspace);
    for (const [folder, files] of groupBy(
      unreached.filter(({ path }) => !cited.has(path)),
      ({ path }) => dirName(path),
    )) {
      const names = listOf(files.map(({ name }) => quote(baseName(name))));
      report({
        at: wholeFile(files[0].path),
        owner: folder,
        subject: 'orphans',
        measures: { files: files.length },
        message: `Nothing that the Map leads to mentions ${files.length > 1 ? `${count(files.length, 'file')} here: ${names}` : names}`,
        help: `Say in the Map when to read ${files.length > 1 ? 'them, or delete them' : 'it, or delete it'}`,
      });
    }
  },
});

/** Another skill reaches a file here only by naming this skill's folder, or by enclosing it. */
function citedByOthers(skill: Skill, workspace: Workspace): Set<string> {
  const clue = `${skill.dirName}/`;
  const mayCite = (other: Skill): boolean =>
    other.path !== skill.path &&
    (other.parentDir === skill.dir ||
      other.files.some((file) => isMarkdown(file.path) && file.content.text.includes(clue)));
  const neighbours = [...new Set(skill.views.flatMap(({ root }) => root.skills))].filter(mayCite);
  const paths = neighbours
    .flatMap((other) => other.paths)
    .filter(({ status }) => status === 'found');
  return new Set(paths.map(({ path }) => workspace.files.realPath(path) ?? path));
}
