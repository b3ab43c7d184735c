// dandye/adk_runbooks. Its loader validates nothing, so the contract is the one its tests hold.
import type { RuleSettings, SchemaViolation, Skill } from '../../model/index.js';
import {
  baseName,
  childPath,
  compareText,
  dirName,
  quote,
  relativePath,
  yamlQuoted,
  yamlScalar,
} from '../../util/index.js';
import { agentskills } from '../agentskills.js';
import { byName } from '../parts/catalogs.js';
import { textOf, wholeMap } from '../parts/readers.js';
import { FILLED_TEXT, loaderSchema, violation } from '../parts/schemas.js';
import { extendProfile, type Profile, type ProjectReader, type RootSpec } from '../profile.js';
import { agentFiles, personaIn } from './personas.js';

const HEADING = '### Available Skills (Progressive Disclosure)';
const HEADING_WITH_PREAMBLE = 256;

export const adkRunbooks: Profile = extendProfile(agentskills, {
  id: 'adk-runbooks',
  kind: 'framework',
  outcomes: {
    bom: 'blanks',
    endsAtFence: 'blanks',
    noFrontmatter: 'blanks',
    brokenFence: 'blanks',
    unquotedValue: 'blanks',
    badYaml: 'blanks',
  },
  nameKey: (name) => name.trim().replaceAll('_', '-'),
  names: {
    pattern: /^[a-z0-9]+(?:[-_][a-z0-9]+)*$/,
    allows: 'a to z, digits, and single inner `-` or `_`',
  },
  loadCall: 'load_skill',
  findsAtlas: 'never',

  discovery: {
    detect: (reader) =>
      reader
        .named('registry.py')
        .map(dirName)
        .filter((dir) => baseName(dir) === 'skills')
        .map((path) => rootAt(path, reader)),
    adopt: rootAt,
    userRoots: () => [],
    personas: (reader) => agentFiles(reader).flatMap((file) => personaIn(file, reader) ?? []),
  },

  reading: {
    schema: loaderSchema(['name', 'description', 'category', 'type', 'title', 'generated'], {
      name: FILLED_TEXT,
      description: FILLED_TEXT,
      category: FILLED_TEXT,
      version: {},
      type: { const: 'Skill' },
      title: { type: 'string', pattern: '^Skill:', title: 'text that starts with `Skill:`' },
      generated: { type: 'object', required: ['by', 'at'] },
    }),
    check,
    list(skill) {
      const { frontmatter, name } = skill;
      if (frontmatter.field('name') && !frontmatter.string('name'))
        return { kind: 'value', key: 'name' };
      const isBare = frontmatter.status === 'absent';
      const description = isBare ? `Skill for ${skill.dirName}` : textOf(skill, 'description');
      return { name, description, category: textOf(skill, 'category') || folderCategory(skill) };
    },
  },

  catalog: {
    namesakes: 'last',
    format: {
      entry: ({ listing }) => `- **\`${listing.name}\`**: ${listing.description}`,
      frame: (entries) => [HEADING, '', ...entries].join('\n'),
      order: (a, b) =>
        compareText(a.listing.category ?? '', b.listing.category ?? '') || byName(a, b),
      overhead: () => HEADING_WITH_PREAMBLE - HEADING.length - 1,
    },
  },

  invocation: { invoke: wholeMap },

  scaffold: {
    categories: true,
    fields: ({ title, category = '', now }) => [
      `category: ${yamlScalar(category)}`,
      'version: 1.0.0',
      'type: Skill',
      `title: ${yamlQuoted(`Skill: ${title}`)}`,
      `generated:\n  by: process:skills-new\n  at: "${now.toISOString().replace(/\.\d+/, '')}"`,
    ],
    pointer: (file, dir) => `\`${dir}/${file}\``,
    // `load_skill` returns the Map, and nothing fetches other files.
    atlasFile: () => undefined,
  },

  rules: {
    // Neither its loader nor its tests hold names to a grammar.
    'name-format': { severity: 'warning' },
    'description-length': { options: { max: 250 } },
    'description-trigger': { severity: 'error', options: { startsWith: 'Use when' } },
    'reference-escapes-skill': { severity: 'off' },
  },
});

function rootAt(path: string, reader: ProjectReader): RootSpec {
  const base = dirName(path);
  const options = {
    repositoryFolders: [relativePath(base, path), 'rules-bank'],
    pointers: ['repository-in-code-blocks'],
    retired: String.raw`^common_steps/.+\.md$|^rb_[\w-]+\.md$`,
  };
  const settings = (): RuleSettings => ({ 'path-dangling': { options } });
  return { path, base, governingFiles: agentFiles(reader), settings };
}

function folderCategory({ dir }: Skill): string {
  return baseName(dirName(dir));
}

function check(skill: Skill): SchemaViolation[] {
  const noHeading = violation('', 'A runbook must have a `#` heading after its frontmatter');
  return [...categoryFaults(skill), ...(skill.map.text.includes('#') ? [] : [noHeading])];
}

function categoryFaults(skill: Skill): SchemaViolation[] {
  const [declared, folder] = [textOf(skill, 'category'), folderCategory(skill)];
  if (!declared || declared === folder) return [];
  const message =
    dirName(skill.dir) === skill.root.path
      ? `\`category\` is ${quote(declared)}, so the skill belongs in ${quote(childPath(skill.root.path, declared))}, not directly in the root`
      : `\`category\` must be the parent folder's name, ${quote(folder)}, but is ${quote(declared)}`;
  return [violation('category', message)];
}
