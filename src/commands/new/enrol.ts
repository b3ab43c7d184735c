// What a new skill needs beyond its own files: a harness's demands, and its neighbours' customs.
import { type Edit, homeOf, replace, type Root, type Skill } from '../../model/index.js';
import { profileOf } from '../../profiles/profile.js';
import {
  baseName,
  childPath,
  dirName,
  groupBy,
  lineEnding,
  type Located,
  relativePath,
  uniqueBy,
} from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { Trial } from './trial.js';

/** @param mirrors Roots that are to link to the skill, whatever the custom. */
export function enrol({ skill, workspace, findings }: Trial, mirrors: readonly string[]): Edit[] {
  const { files, reader } = workspace;
  const home = homeOf(skill);
  const links = [...mirrors, ...customaryMirrors(skill)].map((root): Edit => {
    const folder = files.realPath(root) ?? root;
    return {
      kind: 'link',
      file: childPath(folder, baseName(home)),
      target: relativePath(folder, home),
    };
  });
  const demanded = uniqueBy(skill.views, ({ harness }) => harness.id).flatMap(
    (view) => profileOf(view).scaffold.register?.(view, reader) ?? [],
  );
  const required = findings
    .flatMap(({ rule, fix }) => (rule === 'mirror-missing' ? (fix?.edits ?? []) : []))
    .filter(({ kind }) => kind === 'link');
  const [plugin, other] = pluginsListingNeighbours(skill, workspace);
  const listed = plugin && !other ? listAfter(plugin.last, skill, workspace) : [];
  return uniqueBy([...demanded, ...required, ...links, ...listed], ({ file }) => file);
}

/** The plugins whose manifests name the skills beside this one, one by one. */
export function pluginsListingNeighbours(
  { dir }: Skill,
  workspace: OpenWorkspace,
): { name: string; last: Located<string> }[] {
  const isNeighbour = ({ value }: Located<string>): boolean =>
    dirName(value) === dirName(dir) && workspace.skillAt(value)?.dir === value;
  const listing = workspace.roots.flatMap(({ plugin, manifest }: Root) => {
    const last = manifest?.paths.findLast(isNeighbour);
    return plugin && last ? { name: plugin.name, last } : [];
  });
  return uniqueBy(listing, ({ name }) => name);
}

/** Roots in which most of the skill's neighbours have a link of their own. */
function customaryMirrors(skill: Skill): string[] {
  const neighbours = skill.root.skills.filter(
    ({ path, seenAt }) => path === seenAt && path !== skill.path,
  );
  const folders = neighbours.flatMap(({ views, flat }) => [
    ...new Set(
      views
        .filter(({ path, seenAt }) => seenAt !== path && !flat)
        .map(({ seenAt }) => dirName(dirName(seenAt))),
    ),
  ]);
  // A root that is itself a link shows the new skill already.
  const reached = skill.views.map(({ seenAt }) => dirName(dirName(seenAt)));
  return [...groupBy(folders, (folder) => folder)]
    .filter(([folder, uses]) => uses.length * 2 > neighbours.length && !reached.includes(folder))
    .map(([folder]) => folder);
}

/** Adds an item to a JSON list of paths, written and laid out like the one before it. */
function listAfter(last: Located<string>, skill: Skill, { reader }: OpenWorkspace): Edit[] {
  const { text } = reader.readText(last.file);
  const written = text.slice(last.start, last.end);
  const at = written.lastIndexOf(baseName(last.value));
  if (at < 0) return [];
  const item =
    written.slice(0, at) + skill.dirName + written.slice(at + baseName(last.value).length);

  const before = text.slice(0, last.start);
  if (before.trimEnd().endsWith(':')) return [replace(last, `[${written}, ${item}]`)];
  const indent = before.slice(before.lastIndexOf('\n') + 1);
  return [replace(last, `${written},${indent.trim() ? ' ' : lineEnding(text) + indent}${item}`)];
}
