import { parseDocument } from 'yaml';
import type { Budget, Catalog, Member, Skill } from '../model/index.js';
import {
  codePoints,
  compareText,
  isRecord,
  joinPath,
  quote,
  sum,
  withUnixLines,
} from '../util/index.js';
import { agentskills } from './agentskills.js';
import { asLines, byName, cutTo } from './parts/catalogs.js';
import { collapseSpace, readLeniently, readScalarsAsText, textOf } from './parts/readers.js';
import { looseSkills, skips, tooDeep } from './parts/refusals.js';
import { conventionalRoots, homeRoots } from './parts/roots.js';
import { FILLED_TEXT, IGNORED_SPEC_PROPERTIES, MAPPING } from './parts/schemas.js';
import { extendProfile, type Profile } from './profile.js';

const DEEPEST_SCAN = 6;
const LONGEST_NAME = 64;
const LONGEST_DESCRIPTION = 1024;
const SHARE_OF_WINDOW = 0.02;

export const codex: Profile = extendProfile(agentskills, {
  id: 'codex',
  outcomes: { bom: 'skips', unquotedValue: 'tolerates' },
  names: { maxLength: LONGEST_NAME },

  discovery: {
    detect: (reader) => conventionalRoots(reader, codex, '.agents/skills', '.codex/skills'),
    userRoots(reader, home) {
      const codexHome = reader.user?.folderFrom('CODEX_HOME') ?? joinPath(home, '.codex');
      return [
        ...homeRoots(codexHome, codex, ['skills'], -2),
        ...homeRoots(home, codex, ['.agents/skills']),
      ];
    },
    inspectRoot: looseSkills,
    refuse(placement, skill) {
      if (placement.linkedEntry) {
        return skips(
          placement.path,
          '`SKILL.md` is a symbolic link, and the scan follows only linked folders',
          "Link the skill's folder instead, or copy the file",
        );
      }
      const hidden = placement.trail?.find((name) => name.startsWith('.'));
      if (hidden)
        return skips(
          skill.path,
          `Skill is inside the hidden folder ${quote(hidden)}, which the scan skips`,
          'Move it out, or drop the dot',
        );
      return tooDeep(placement, skill, DEEPEST_SCAN);
    },
  },

  reading: {
    read: (map) => readScalarsAsText(readLeniently(map), ['name', 'description']),
    schema: {
      type: 'object',
      required: ['name', 'description'],
      properties: {
        ...IGNORED_SPEC_PROPERTIES,
        name: { type: ['string', 'null'] },
        description: FILLED_TEXT,
        metadata: MAPPING,
      },
    },
    advisedKeys: ['name'],
    name: (placement, frontmatter, root) =>
      collapseSpace(agentskills.reading.name(placement, frontmatter, root)),
    list(skill) {
      const description = collapseSpace(textOf(skill, 'description'));
      const { name, metadata } = skill.frontmatter.data;
      const isMalformed = typeof (name ?? '') !== 'string' || !isRecord(metadata ?? {});
      if (!description || isMalformed || codePoints(skill.name) > LONGEST_NAME) return undefined;
      return { name: skill.name, description, hidden: isExplicitOnly(skill) };
    },
  },

  catalog: {
    namesakes: 'both',
    format: {
      entry: (member) =>
        line(member, cutTo(member.listing.description, LONGEST_DESCRIPTION, '...')),
      frame: asLines,
      order: (a, b) =>
        Number(a.layer === 'user') - Number(b.layer === 'user') ||
        byName(a, b) ||
        compareText(a.skill?.path ?? '', b.skill?.path ?? ''),
      budget,
    },
  },

  invocation: {
    invoke: ({ map }) => withUnixLines(map.text).trim(),
  },

  scaffold: { root: '.agents/skills' },

  rules: {
    'frontmatter-unknown-key': { options: { sparesLabels: true } },
    'skill-not-loaded': { severity: 'error' },
    'name-matches-directory': { severity: 'warning' },
    'description-length': { severity: 'warning' },
  },
});

function isExplicitOnly({ files }: Skill): boolean {
  const settings = files.find(({ name }) => name === 'agents/openai.yaml')?.content.text ?? '';
  if (!settings.includes('allow_implicit_invocation') || settings.length > 65_536) return false;
  const yaml = parseDocument(settings, { logLevel: 'silent' });
  return yaml.errors.length === 0 && yaml.getIn(['policy', 'allow_implicit_invocation']) === false;
}

function line({ listing, skill }: Member, description: string): string {
  return `- ${listing.name}: ${description && `${description} `}(file: ${skill?.path ?? ''})`;
}

/** Codex's own estimate of a line's tokens. */
function costOf(text: string): number {
  return Math.ceil((Buffer.byteLength(text) + 1) / 4);
}

function budget(entries: Catalog['entries'], contextWindow: number): Budget {
  const limit = Math.floor(contextWindow * SHARE_OF_WINDOW);
  const used = sum(entries, ({ text }) => costOf(text));
  const members = entries.map(({ member }) => member);
  const costAt = (length: number): number =>
    sum(members, (member) => costOf(line(member, cutTo(member.listing.description, length))));
  const shortened = {
    unit: 'tokens',
    limit,
    used,
    overflow: 'the longest descriptions are cut to one length',
  } as const;
  if (used <= limit) return shortened;

  if (costAt(0) > limit) {
    let left = limit;
    const omitted: string[] = [];
    for (const member of members) {
      const cost = costOf(line(member, ''));
      if (cost <= left) left -= cost;
      else omitted.push(member.listing.name);
    }
    return {
      ...shortened,
      overflow: 'every description is dropped, and the last skills are left out',
      cut: omitted,
    };
  }
  // Characters are granted in rotation, so all descriptions end at about the same length.
  let [fits, overflows] = [0, LONGEST_DESCRIPTION];
  while (overflows - fits > 1) {
    const length = (fits + overflows) >>> 1;
    if (costAt(length) <= limit) fits = length;
    else overflows = length;
  }
  const cut = members
    .filter(({ listing }) => codePoints(listing.description) > fits)
    .map(({ listing }) => listing.name);
  return { ...shortened, overflow: `descriptions are cut to about ${fits} characters`, cut };
}
