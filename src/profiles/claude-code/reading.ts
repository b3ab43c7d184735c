// How Claude Code reads a Map.
import type { Document, Frontmatter, Listing, SchemaViolation, Skill } from '../../model/index.js';
import { findFences } from '../../parse/markdown/frontmatter.js';
import { hasMapName, isRecord, quote } from '../../util/index.js';
import { cutTo } from '../parts/catalogs.js';
import { invocationFlags, readAsText, textOf } from '../parts/readers.js';
import { readWithRepairs, type Repairs } from '../parts/repairs.js';
import { violation } from '../parts/schemas.js';
import { textsAt } from '../parts/settings.js';
import type { Placement, ProjectReader } from '../profile.js';
import { overriddenBySettings } from './settings.js';
import { declaredArguments } from './substitution.js';

const LONGEST_FIRST_LINE = 100;
const DASHES = '---';
/** Each run of these becomes one space in the catalog. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu;
const REPAIRS: Repairs = {
  retry: (value) =>
    /[{}[\]*&#!|>%@`]|: /.test(value) && !/^(["']).*\1$/.test(value) ? value : undefined,
  tabs: true,
  uniqueKeys: [],
  block: /^---[^\S\n]*\n[^]*?(?=---)/,
  merges: true,
};

/** The frontmatter ends at the next three dashes, even in the middle of a line. */
function earlyEnd({ path, text, bodyStart }: Document): number | undefined {
  const dashes = text.indexOf(DASHES, DASHES.length);
  return dashes >= 0 && dashes < bodyStart && dashes < findFences(path, text).contentEnd
    ? dashes
    : undefined;
}

export function read(map: Document): Frontmatter {
  return readAsText(readWithRepairs(map, REPAIRS), ({ value }) => String(value));
}

/** A command in a subfolder is `folder:name`. A plugin that is one skill has no folder to go by. */
export function nameOf(
  { dir, folder, trail = [], path }: Placement,
  frontmatter: Frontmatter,
  { plugin }: Skill['root'],
): string {
  if (!hasMapName(path)) return [...trail, folder].join(':');
  return dir === plugin?.dir
    ? withoutPrefix(textOf({ frontmatter }, 'name'), plugin.name) || plugin.name
    : folder;
}

function withoutPrefix(name: string, plugin: string | undefined): string {
  return plugin !== undefined && name.startsWith(`${plugin}:`)
    ? name.slice(plugin.length + 1)
    : name;
}

export function list(skill: Skill, reader: ProjectReader): Listing {
  const { name, flat, root } = skill;
  const alias = withoutPrefix(textOf(skill, 'name'), root.plugin?.name);
  const description = textOf(skill, 'description') || firstLine(skill, reader);
  // A list is joined with commas, and nothing is trimmed.
  const when = [skill.frontmatter.data.when_to_use]
    .flat()
    .filter((part) => typeof part !== 'object');
  return {
    name,
    description: description.replace(UNSEEN, ' '),
    whenToUse: when.join(',').replace(UNSEEN, ' '),
    args: declaredArguments(skill),
    ...(!flat && alias !== name && /^[\p{L}\p{N}_.:-]+$/u.test(alias) && { alias }),
    ...hiddenByPaths(skill),
    ...invocationFlags(skill),
    ...overriddenBySettings(skill, reader),
  };
}

/** A pattern that matches every file is no condition. */
function hiddenByPaths({ frontmatter }: Skill): Partial<Listing> {
  const at = frontmatter.field('paths');
  const isLimited = textsAt(at?.value).some((pattern) => !['', '**'].includes(pattern.trim()));
  return at && isLimited
    ? { hidden: true, hiddenBy: { key: 'paths', at, untilFileRead: true } }
    : {};
}

/** What stands in for a description. */
function firstLine({ map }: Skill, { tree }: ProjectReader): string {
  const end = earlyEnd(map);
  const body = end === undefined ? map.body : map.text.slice(end + DASHES.length);
  // The loader takes any bytes for UTF-8.
  const text = map.encoding.startsWith('utf-16') ? tree.readBytes(map.path).toString() : body;
  const line = /\S.*/.exec(text)?.[0].trimEnd();
  return line === undefined
    ? 'Skill'
    : cutTo(line.replace(/^#+\s+/, ''), LONGEST_FIRST_LINE, '...');
}

export function check(skill: Skill): SchemaViolation[] {
  return [...cutByDashes(skill), ...droppedValues(skill)];
}

function cutByDashes({ map, frontmatter }: Skill): SchemaViolation[] {
  const end = earlyEnd(map);
  if (end === undefined) return [];
  const isRead = frontmatter.status === 'read';
  const { fields } = map.frontmatter.repaired ?? map.frontmatter;
  const key = fields.find((field) => field.end > end || !isRead)?.key.value;
  if (key === undefined) return [];
  const what = isRead ? `all that follows is lost, from ${quote(key)} on` : 'all of it is lost';
  const at = { file: map.path, start: end, end: end + DASHES.length };
  const message = `Claude Code ends the frontmatter at this \`---\`, so ${what}`;
  const fault = violation(key, message, { at, misread: true });
  return [{ ...fault, help: 'Write fewer than three hyphens in a row, or a dash: —' }];
}

/** Values that are dropped, while the skill still loads. */
function droppedValues({ frontmatter: { data } }: Skill): SchemaViolation[] {
  const dropped = ['agent', 'background']
    .filter((key) => key in data && !('context' in data))
    .map((key) => violation(key, `${quote(key)} does nothing without \`context: fork\``));
  if (!isRecord(data.metadata ?? {}))
    dropped.push(violation('metadata', '`metadata` is not a mapping, so it is dropped'));
  return dropped.map((each) => ({ ...each, advisory: true }));
}
