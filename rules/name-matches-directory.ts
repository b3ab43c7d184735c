import {
  canTakeFolderName,
  defineRule,
  isInCurlyQuotes,
  ruleLine,
  sampleMap,
  sampleSkill,
  setScalar,
} from '../src/kit/index.js';
import { nameFault, type WiderCause } from '../src/model/index.js';
import { quote, toKebabCase } from '../src/util/index.js';

/** A few names that differ from their folders' are slips. This many are not meant to agree. */
const LEAST_WITH_NO_PATTERN = 8;
const KEEP_OR_RENAME = `Give each skill the same name as its folder. If the difference is intended and your harnesses allow it, put ${ruleLine('name-matches-directory', 'off')} instead`;

export default defineRule({
  id: 'name-matches-directory',
  severity: 'error',
  fix: 'unsafe', // Other files may refer to the old name.
  docs: {
    summary: 'A skill has the same name as its folder.',
    why: 'With two names, a skill can be listed as one and looked up as the other. Where the loader does not mind, this is a warning.',
    fixes: '`--fix-unsafe` takes the name from the folder.',
    bad: { 'skills/pdf/SKILL.md': sampleMap('pdf-tools') },
    good: sampleSkill('pdf'),
  },
  check({ skill, workspace, report }) {
    const { harness, dirName, dir } = skill;
    const name = skill.frontmatter.string('name');
    const value = name?.value.trim() ?? '';
    if (!name || !value || value.normalize('NFKC') === dirName.normalize('NFKC')) return;
    // A repository that is one skill may be cloned under any name.
    if (dir === '' && workspace.files.isRepository) return;
    // A sub-skill's folder need not repeat the family's prefix, which keeps its name unique.
    if (skill.parentDir !== undefined && value.endsWith(`-${dirName}`)) return;

    const canAdopt = !nameFault(harness.names, dirName);
    const isMalformed = skill.views.some(
      (view) => view.harness.namedBy === 'frontmatter' && nameFault(view.harness.names, value),
    );
    // Another rule reports such a name, and its fix settles this too.
    if (canAdopt && (isMalformed || isInCurlyQuotes(value))) return;
    const isFree = canTakeFolderName(skill);
    report({
      at: name,
      message: `Name ${quote(value)} differs from directory ${quote(dirName)}`,
      help: isFree
        ? `Set the name to ${quote(dirName)}, or rename the directory`
        : `Rename the directory to ${quote(value)}`,
      edits: isFree ? [setScalar(name, dirName)] : [],
      widerCauses: houseRules(value, dirName, skill.root.plugin?.name),
    });
  },
});

/** The conventions that would make this name of this folder's, the most exact first. */
function houseRules(name: string, folder: string, plugin?: string): WiderCause[] {
  const [tidyName, tidyFolder] = [toKebabCase(name), toKebabCase(folder)];
  // Numbers that put folders in order are one convention, whatever they are.
  const added = affixOf(name, folder)?.replace(/\d+/g, 'N');
  const dropped = affixOf(folder, name)?.replace(/\d+/g, 'N');
  const conventions: [holds: unknown, message: string, least?: number][] = [
    [true, `Skills with different names are each in a folder called ${quote(folder)}`],
    [plugin && added === `${plugin}-*`, "Skill names put the plugin's name before the folder's", 2],
    [tidyName === tidyFolder, 'Skill names differ from their folder names in case or punctuation'],
    [added, `Skills are named ${quote(added ?? '')}, where \`*\` is the name of the folder`, 2],
    [dropped, `Folders are named ${quote(dropped ?? '')}, where \`*\` is the name of the skill`, 2],
    [affixOf(tidyName, tidyFolder), 'Skill names add words to their folder names'],
    [affixOf(tidyFolder, tidyName), 'Skill names leave out words of their folder names'],
    [true, 'Skill names are unrelated to their folder names', LEAST_WITH_NO_PATTERN],
  ];
  return conventions
    .filter(([holds]) => holds)
    .map(([, message, least]) => ({ key: message, message, least, help: KEEP_OR_RENAME }));
}

/** `acme-*` for `acme-pdf` and `pdf`. Only whole words count. */
function affixOf(long: string, short: string): string | undefined {
  const start = short === '' || long === short ? -1 : long.lastIndexOf(short);
  if (start < 0) return undefined;
  const form = `${long.slice(0, start)}*${long.slice(start + short.length)}`;
  return /[\p{L}\p{N}]\*|\*[\p{L}\p{N}]/u.test(form) ? undefined : form;
}
