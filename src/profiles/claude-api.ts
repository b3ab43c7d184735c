// Upload to claude.ai or the API. Never detected: it applies only when asked for.
import type { Refusal, Skill } from '../model/index.js';
import { childPath, extension, formatNumber, isWithin, quote, sum } from '../util/index.js';
import { agentskills } from './agentskills.js';
import { skips } from './parts/refusals.js';
import { ASCII_NAMES, FILLED_TEXT, mappingWith, SPEC_PROPERTIES } from './parts/schemas.js';
import { extendProfile, type Profile, type ProjectReader } from './profile.js';

const LARGEST_UPLOAD = 30_000_000;
const MOST_FILES = 200;
const PLUGIN_MANIFEST = '.claude-plugin/plugin.json';
/** What is not ASCII, and what Windows forbids in a name. */
const REFUSED_IN_PATH = /[^ -~]|[\\:*?"<>|]/u;

export const claudeApi: Profile = extendProfile(agentskills, {
  id: 'claude-api',
  names: { ...ASCII_NAMES, reservedWords: ['anthropic', 'claude'] },

  discovery: {
    detect: () => [],
    userRoots: () => [],
    refuse: (_placement, skill, reader) => tooLarge(skill) ?? forbiddenFile(skill, reader),
  },

  reading: {
    schema: mappingWith(['name', 'description'], {
      ...SPEC_PROPERTIES,
      description: {
        ...FILLED_TEXT,
        not: { pattern: '<[A-Za-z/][^<>]*>' },
        title: 'text with no XML tag in it',
      },
    }),
  },

  rules: {
    'skill-not-loaded': { severity: 'error' },
    'frontmatter-unknown-key': { severity: 'error', options: { refused: true } },
  },
});

function tooLarge({ path, files }: Skill): Refusal | undefined {
  if (files.length > MOST_FILES) {
    const message = `Skill has ${formatNumber(files.length)} files, and an upload may hold ${MOST_FILES}`;
    return { ...skips(path, message, 'Merge or remove some files'), subject: 'files' };
  }
  const bytes = sum(files, (file) => file.bytes);
  if (bytes < LARGEST_UPLOAD) return undefined;
  const message = `Skill is ${formatNumber(bytes)} bytes, and an upload must be under 30 MB`;
  return skips(path, message, 'Remove its largest files');
}

function forbiddenFile({ path, dir, files }: Skill, reader: ProjectReader): Refusal | undefined {
  const otherMap = reader.named('SKILL.md').find((each) => each !== path && isWithin(dir, each));
  if (otherMap !== undefined) {
    const message = `Skill also holds ${quote(otherMap)}, and an upload may hold only one \`SKILL.md\``;
    return skips(path, message, 'Rename that file, or move its folder out of the skill');
  }
  const holds = (file: string, what: string, help: string): Refusal =>
    skips(path, `Skill holds ${quote(file)}, and an upload may hold no ${what}`, help);
  if (reader.tree.kind(childPath(dir, PLUGIN_MANIFEST))) {
    const help = 'Use `skills pack`, which leaves it out, or upload the folder as a plugin';
    return holds(PLUGIN_MANIFEST, "plugin's manifest", help);
  }
  const zip = files.find(({ name }) => extension(name) === '.zip');
  if (zip) return holds(zip.name, 'other zip', 'Unpack or remove it');
  const odd = files.find(({ name }) => REFUSED_IN_PATH.test(name));
  if (!odd) return undefined;
  const character = REFUSED_IN_PATH.exec(odd.name)?.[0] ?? '';
  const message = `The path ${quote(odd.name)} holds ${quote(character)}, which an upload may not`;
  return skips(path, message, 'Rename it with ASCII letters, digits, `-`, `_` and `.`');
}
