// Places that give the skill's name, not its path.
import { findNodeAtOffset, type Node, parseTree } from 'jsonc-parser';
import {
  goesBy,
  type Harness,
  isSameName,
  replace,
  type Replacement,
  type Skill,
  skillsNamed,
} from '../../model/index.js';
import { isHistoryFile, nearestTo, skillNamesIn, type Source } from '../../references/index.js';
import { isDataFile } from '../../routing/data-file.js';
import { hasLabels } from '../../routing/shapes.js';
import { citationsIn } from '../../upkeep/doubts.js';
import { audienceEntries } from '../../upkeep/manifests.js';
import type { Rewriting } from '../../upkeep/texts.js';
import { type Span, spanOfMatch, stem, uniqueBy, yamlScalar } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

export interface Renaming {
  readonly workspace: OpenWorkspace;
  /** The skill, then any copies of it. */
  readonly skills: readonly Skill[];
  /** The skill's present names: a folder's name and a `name` may differ. */
  readonly oldNames: readonly string[];
  readonly name: string;
}

const NAME_IN_TEXT = /(?<=^name:[ \t]*["']?)[^"'\s](?:[^"'\r\n]*[^"'\s])?/m;
const SKILL_IN_TRIGGER_SET =
  /(?<=\b(?:expected_skill|skill_name|skill)["']?[ \t]?:[ \t]{0,9}["']?)[\w-]+(?=[ \t]*(?:["',}#]|$))/gm;

export function rewritingOf(renaming: Renaming): Rewriting {
  const { skills, workspace, oldNames, name } = renaming;
  const outdated = oldNames.filter((old) => old !== name);
  const inConfig = audienceEntries(skills, workspace).map(({ item, view }) =>
    jsonString(item, spelledLike(item.value, view.harness, renaming)),
  );
  const inCode = workspace.audiences.flatMap(({ listedInCode = [], harness }) =>
    listedInCode
      .filter(({ value }) => skills.some((skill) => goesBy(skill, value, harness)))
      .map((at) => replace(at, spelledLike(at.value, harness, renaming))),
  );
  const own = skills.flatMap((skill) => [nameEdit(skill, name) ?? [], rowEdits(skill, renaming)]);
  return {
    planned: [...own.flat(), ...inConfig, ...inCode],
    editsIn: (source) =>
      isHistoryFile(source.path)
        ? []
        : [...callEdits(source, renaming), ...triggerSetEdits(source, renaming)],
    doubtsIn: (source) => citationsIn(source, outdated),
  };
}

/** The `name` of a `SKILL.md`, in the quotes that it had. */
function nameEdit({ map, views }: Skill, name: string): Replacement | undefined {
  const { frontmatter } = map;
  const readings = [frontmatter, frontmatter.repaired, ...views.map((view) => view.frontmatter)];
  const field = readings.map((reading) => reading?.field('name')).find(Boolean);
  if (!field) {
    // The YAML is broken elsewhere.
    const value = NAME_IN_TEXT.exec(map.text.slice(0, map.bodyStart));
    return value ? replace(spanOfMatch(map.path, value), yamlScalar(name)) : undefined;
  }
  const { file, start, end, source, style, value } = field;
  const old = typeof value === 'string' ? value.trim() : '';
  const at = style === 'plain' || old === '' ? -1 : source.indexOf(old, 1);
  if (at >= 0) return replace({ file, start: start + at, end: start + at + old.length }, name);
  const gap = map.text[start - 1] === ':' ? ' ' : '';
  const trailing = source.length - source.trimEnd().length;
  return replace({ file, start, end: end - trailing }, gap + yamlScalar(name));
}

/** `load_skill("x")` and `plugin:x`. In `$SKILLS/x` the name is a folder's, so it is rewritten as a path. */
function callEdits(source: Source, renaming: Renaming): Replacement[] {
  const commands = renaming.workspace.companions.filter(({ kind }) => kind === 'command');
  return skillNamesIn(source, renaming.workspace).flatMap((at) => {
    const { isInPath, skills, harness, value, start } = at;
    // `/plugin:x` may mean a command file of that name, which keeps it.
    const isTyped = /\/[\w-]+:$/.test(source.text.slice(Math.max(start - 80, 0), start));
    if (isTyped && commands.some(({ path }) => stem(path) === value)) return [];
    if (isInPath || skills.length === 0 || !areAllRenamed(skills, renaming)) return [];
    return replace(at, harness ? spelledLike(value, harness, renaming) : renaming.name);
  });
}

/** Left as it was, `expected_skill: pdf` would make the skill's own request one for another skill. */
function triggerSetEdits({ path: file, text }: Source, renaming: Renaming): Replacement[] {
  const { oldNames, name, workspace } = renaming;
  if (!isDataFile(file) || !hasLabels(text)) return [];
  return [...text.matchAll(SKILL_IN_TRIGGER_SET)].flatMap((match) => {
    if (!oldNames.includes(match[0])) return [];
    const namesakes = skillsNamed(match[0], workspace.skills, 'strict', (skill) => skill);
    const meant = nearestTo(file, namesakes);
    return areAllRenamed(meant, renaming) ? replace(spanOfMatch(file, match), name) : [];
  });
}

function areAllRenamed(meant: readonly Skill[], { skills }: Renaming): boolean {
  return meant.every(({ path }) => skills.some((skill) => skill.path === path));
}

/** The skill's row in a manifest, and other rows' lists of names. */
function rowEdits({ views, dirName }: Skill, renaming: Renaming): Replacement[] {
  const { name, oldNames, workspace } = renaming;
  return uniqueBy(views, ({ root }) => root.manifest?.table?.at.file).flatMap(({ root }) => {
    const rows = root.manifest?.table?.rows ?? [];
    if (!rows[0]) return [];
    const { file, start } = rows[0].key;
    const json = parseTree(workspace.reader.readText(file).text);
    const table = json && findNodeAtOffset(json, start)?.parent?.parent;
    const own = rows.find(({ key }) => key.value === dirName);
    const citing = stringsIn(table)
      .filter((node) => oldNames.includes(String(node.value)))
      .map(({ offset, length }) => ({ file, start: offset, end: offset + length }))
      .filter((span) => !rows.some(({ description }) => description?.start === span.start));
    return [own?.key ?? [], own?.name ?? [], citing].flat().map((span) => jsonString(span, name));
  });
}

function jsonString(span: Span, value: string): Replacement {
  return replace(span, JSON.stringify(value));
}

function stringsIn(node: Node | undefined): Node[] {
  if (node?.type === 'string') return [node];
  const children = node?.children ?? [];
  return (node?.type === 'property' ? children.slice(1) : children).flatMap(stringsIn);
}

/** If the loader treats `-` and `_` alike, the new name is written with whichever the old one was. */
function spelledLike(written: string, harness: Harness, renaming: Renaming): string {
  const { oldNames, name, skills } = renaming;
  const other = written.includes('_') ? name.replaceAll('-', '_') : name.replaceAll('_', '-');
  const isOwnLoader = skills[0]?.views.some((view) => view.harness.id === harness.id);
  const isEquivalent = isOwnLoader && isSameName(harness, other, name);
  return isEquivalent && !oldNames.includes(written) ? other : name;
}
