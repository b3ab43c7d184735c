import type { Document, Field, Frontmatter } from '../../model/index.js';
import { frontmatterOf } from '../../parse/markdown/frontmatter.js';
import { joinPath } from '../../util/index.js';
import {
  bundledSkills,
  compareAsWords,
  inAvailableSkills,
  indentedXmlEntry,
} from '../parts/catalogs.js';
import { observedProgram } from '../parts/program.js';
import { collapseSpace, frontmatterLines, type Line, untrimmedName } from '../parts/readers.js';
import { inHiddenFolder, tooDeep } from '../parts/refusals.js';
import { readWithRepairs } from '../parts/repairs.js';
import { harnessRoots, homeRoots, pluginRoot } from '../parts/roots.js';
import { FILLED_TEXT, loaderSchema } from '../parts/schemas.js';
import { extendProfile, type Profile } from '../profile.js';
import { disabledBySettings, enabledExtensions, homeOf, settingsFiles } from './settings.js';

const ROOTS = ['.gemini/skills', '.agents/skills'];
const KEYS = ['name', 'description'];
const INSTRUCTIONS = { kind: 'instructions', importDepth: 5 } as const;

export const gemini: Profile = extendProfile(observedProgram, {
  id: 'gemini',
  title: 'Gemini CLI',
  outcomes: { utf16: 'tolerates', unquotedValue: 'tolerates', badYaml: 'tolerates' },
  names: {
    pattern: /^[^:\\/<>*?"|]+$/,
    allows: 'characters other than `: \\ / < > * ? " |`, which become `-`',
  },

  discovery: {
    signs: ['GEMINI.md', '.gemini/settings.json'],
    detect: (reader, isInUse) =>
      harnessRoots(reader, { own: ['.gemini/skills'], reads: ROOTS }, isInUse),
    reach: 'start',
    settingsFiles,
    homeFolders: (user) => [joinPath(homeOf(user), '.gemini')],
    userRoots: (reader, user) => [
      ...homeRoots(homeOf(user), ROOTS),
      ...enabledExtensions(reader, user).map((dir) => pluginRoot(dir)),
    ],
    refuse: (placement, skill) => inHiddenFolder(placement, skill) ?? tooDeep(placement, skill, 1),
  },

  reading: {
    read,
    schema: loaderSchema(KEYS, { name: FILLED_TEXT, description: FILLED_TEXT }),
    name: (placement, frontmatter) =>
      untrimmedName(placement, frontmatter).replace(/[:\\/<>*?"|]/g, '-'),
    list(skill, reader) {
      const [name, description] = KEYS.map((key) => skill.frontmatter.string(key)?.value);
      if (name === undefined) return { kind: 'value', key: 'name' };
      if (description === undefined) return { kind: 'value', key: 'description' };
      return { name: name && skill.name, description, ...disabledBySettings(skill, reader) };
    },
  },

  catalog: {
    bundled: bundledSkills({ 'skill-creator': 429, 'antigravity-support': 484 }),
    scanOrder: (a, b) => compareAsWords(b.seenAt, a.seenAt),
    namesakes: 'last',
    format: { entry: indentedXmlEntry, frame: inAvailableSkills },
  },

  companions: [
    { ...INSTRUCTIONS, paths: ['GEMINI.md'] },
    { ...INSTRUCTIONS, paths: ['.gemini/settings.json'], listedUnder: ['context', 'fileName'] },
    { ...INSTRUCTIONS, paths: ['.gemini/GEMINI.md'], from: homeOf },
    { kind: 'subagent', paths: ['.gemini/agents/*.md'] },
  ],

  automation: {
    '.gemini/settings.json': { hooks: ['hooks'], mcp: ['mcpServers'], permissions: ['tools'] },
    'gemini-extension.json': { mcp: ['mcpServers'] },
  },

  scaffold: { root: '.gemini/skills' },

  rules: { 'name-format': { severity: 'warning' } },
});

/** Unless YAML gives text for both keys, the loader looks for them line by line, in any case and at any indent. */
function read(map: Document): Frontmatter {
  const frontmatter = readWithRepairs(map, { unindented: true, merges: true });
  const isClosed = frontmatter.status === 'read' || frontmatter.status === 'invalid';
  if (!isClosed || KEYS.every((key) => frontmatter.string(key))) return frontmatter;

  const lines = frontmatterLines(map);
  const fields = lines.flatMap(({ field }, index): Field[] => {
    const key = field?.key.value.toLowerCase() ?? '';
    if (!field || !KEYS.includes(key)) return [];
    const first = /^[>|][-+]?$/.test(field.value) ? '' : field.value;
    const rest = key === 'description' ? continuation(lines.slice(index + 1)) : [];
    const value = [first, ...rest]
      .filter(Boolean)
      .join(' ')
      .replace(/^(["'])(.*)\1$/, '$2');
    // If the loader only joins lines that YAML would keep apart, that is no misreading.
    const meant = frontmatter.repaired?.field(key);
    if (typeof meant?.value === 'string' && collapseSpace(meant.value) === value) return [meant];
    return [{ ...field, key: { ...field.key, value: key }, value }];
  });
  const matched = frontmatterOf(frontmatter, { status: 'read', fields });
  return KEYS.every((key) => matched.field(key)) ? matched : frontmatter;
}

/** The lines up to the next key or comment. */
function continuation(lines: readonly Line[]): string[] {
  const end = lines.findIndex(({ text }) =>
    /^(?:[\w-]+[ \t]*:|\s*(?:#|(?:name|description)\s*:))/i.test(text),
  );
  return lines.slice(0, end < 0 ? undefined : end).map(({ text }) => text.trim());
}
