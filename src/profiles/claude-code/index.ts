import type { Refusal, SchemaViolation, Skill } from '../../model/index.js';
import { isRecord, quote, sum, yamlScalar } from '../../util/index.js';
import { agentskills } from '../agentskills.js';
import { asLines, byName, cutTo } from '../parts/catalogs.js';
import { collapseSpace, isSet, readLeniently, textOf } from '../parts/readers.js';
import { looseSkills, notOneDown, skips } from '../parts/refusals.js';
import { conventionalRoots, homeRoots } from '../parts/roots.js';
import { FLAG, MAPPING, SPEC_PROPERTIES, TEXT, TEXT_OR_LIST } from '../parts/schemas.js';
import { violation } from '../parts/violations.js';
import { extendProfile, type Placement, type Profile } from '../profile.js';
import { outsideScan, pluginRoots } from './plugins.js';
import { declaredArguments, invoke, placeholders } from './substitution.js';

const LONGEST_ENTRY = 1536;
const CHARACTERS_PER_TOKEN = 4;
const SHARE_OF_WINDOW = 0.01;

export const claudeCode: Profile = extendProfile(agentskills, {
  id: 'claude-code',
  outcomes: {
    noFrontmatter: 'tolerates',
    brokenFence: 'blanks',
    unquotedValue: 'tolerates',
    badYaml: 'blanks',
  },
  namedBy: 'folder',
  names: {},

  discovery: {
    detect: (reader) => [
      ...conventionalRoots(reader, claudeCode, '.claude/skills'),
      ...pluginRoots(reader, claudeCode),
    ],
    // Personal skills win over the project's.
    userRoots: (_reader, home) => homeRoots(home, claudeCode, ['.claude/skills'], 1),
    inspectRoot: looseSkills,
    refuse,
  },

  reading: {
    read: readLeniently,
    schema: {
      type: 'object',
      required: ['description'],
      properties: {
        ...SPEC_PROPERTIES,
        compatibility: {},
        when_to_use: TEXT,
        'argument-hint': TEXT_OR_LIST,
        arguments: TEXT_OR_LIST,
        'disallowed-tools': TEXT_OR_LIST,
        paths: TEXT_OR_LIST,
        model: TEXT,
        agent: TEXT,
        'disable-model-invocation': FLAG,
        'user-invocable': FLAG,
        background: FLAG,
        context: { enum: ['fork'] },
        effort: { enum: ['low', 'medium', 'high', 'xhigh', 'max'] },
        shell: { enum: ['bash', 'powershell'] },
        hooks: MAPPING,
        'display-name': {},
        'default-enabled': {},
        fallback: {},
      },
    },
    advisedKeys: ['name', 'description'],
    check,
    name: (placement, frontmatter, root) =>
      root.plugin ? agentskills.reading.name(placement, frontmatter, root) : placement.folder,
    list: (skill) => ({
      name: skill.name,
      description: textOf(skill, 'description') || firstParagraph(skill),
      hidden: isSet(skill, 'disable-model-invocation'),
      args: declaredArguments(skill),
    }),
  },

  catalog: {
    format: {
      entry({ listing, skill }) {
        const plugin = skill?.root.plugin;
        const text = [listing.description, skill && textOf(skill, 'when_to_use')]
          .filter(Boolean)
          .join(' - ');
        return `- ${plugin ? `${plugin.name}:` : ''}${listing.name}${text && `: ${cutTo(text, LONGEST_ENTRY)}`}`;
      },
      frame: asLines,
      order: byName,
      budget: (entries, contextWindow) => ({
        unit: 'characters',
        limit: Math.floor(contextWindow * CHARACTERS_PER_TOKEN * SHARE_OF_WINDOW),
        used: Math.max(sum(entries, ({ text }) => text.length + 1) - 1, 0),
        overflow: 'the least-used skills lose their descriptions',
      }),
    },
  },

  invocation: {
    placeholders,
    variables: { skill: 'CLAUDE_SKILL_DIR', plugin: 'CLAUDE_PLUGIN_ROOT' },
    invoke,
  },

  scaffold: {
    root: '.claude/skills',
    fields: ({ args }) =>
      args.length === 0
        ? []
        : [
            `arguments: ${yamlScalar(args.map(({ name }) => name).join(' '))}`,
            `argument-hint: ${yamlScalar(args.map(({ name, help }) => `<${name}${help && `: ${help}`}>`).join(' '))}`,
          ],
    argument: (name) => `$${name}`,
  },

  rules: {
    'frontmatter-unknown-key': { options: { sparesLabels: true } },
    'skill-not-loaded': { severity: 'error' },
    'manifest-drift': { severity: 'error' },
    'argument-placeholder': { severity: 'warning' },
    'name-matches-directory': { severity: 'warning' },
    'description-length': {
      severity: 'warning',
      options: { max: LONGEST_ENTRY, alsoCounts: ['when_to_use'] },
    },
  },
});

function refuse(placement: Placement, skill: Skill): Refusal | undefined {
  if (placement.folder.toLowerCase() === 'synced')
    return skips(skill.path, 'The folder name `synced` is reserved', 'Rename the skill');
  return outsideScan(placement, skill) ?? notOneDown(placement, skill, true);
}

/** Values that are dropped, while the skill still loads. */
function check({ frontmatter: { data } }: Skill): SchemaViolation[] {
  const advise = (key: string, message: string): SchemaViolation =>
    violation(key, message, { advisory: true });
  const needFork = ['agent', 'background'].filter((key) => key in data && !('context' in data));
  return [
    ...needFork.map((key) => advise(key, `${quote(key)} does nothing without \`context: fork\``)),
    ...(isRecord(data.metadata ?? {})
      ? []
      : [advise('metadata', '`metadata` is not a mapping, so it is dropped')]),
  ];
}

function firstParagraph({ map }: Skill): string {
  const [paragraph = ''] = map.body.trimStart().split(/\r?\n[ \t]*\r?\n/, 1);
  return collapseSpace(paragraph.replace(/^#+[ \t]+/, ''));
}
