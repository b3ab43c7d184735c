// How the files beside the skills differ from the merge base: instructions, command files,
// subagents, hooks, MCP servers and permissions.
import { hookLines, isScript } from '../../analysis/index.js';
import type { Document, Skill } from '../../model/index.js';
import { baseName, dirName, isWithin, joinPath } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { automationIn, UNREADABLE } from './automation.js';
import { type Branch, pairedByKey } from './branch.js';
import { difference, gainsIn, grantChanges, keyChanges } from './gains.js';
import type { OtherDiff } from './report.js';

/** A file beside the skills, or one kind of thing in a settings file, on one side of the change. */
interface Other extends Pick<OtherDiff, 'path' | 'kind'> {
  readonly lines: readonly string[];
  /** The folder from which the paths in its `lines` start. */
  readonly base?: string;
  readonly page?: Document;
  /** A command file, as its harness reads it. */
  readonly views?: readonly Skill[];
}

export function otherChanges(branch: Branch): OtherDiff[] {
  const { workspace, paths } = branch;
  return pairedByKey(branch, othersIn).flatMap(({ now, then, latest: { path, kind, page } }) => {
    if (page && now && then && !paths.has(path)) return [];
    const linesOf = (side?: Other): string[] => [
      ...(side?.lines ?? []),
      ...hookLines(keysOf(side).hooks),
    ];
    // An edit of a file that does not parse could be anything, so it is always told.
    const isStillKnown = (line: string): boolean => line !== UNREADABLE || !paths.has(path);
    const entries = difference(linesOf(then).filter(isStillKnown), linesOf(now));
    const scripts = now ? scriptsRunBy(now, [...paths], workspace) : [];
    if (!page && entries.added.length + entries.removed.length + scripts.length === 0) return [];
    const read = now?.page ? [path] : scripts;
    return {
      path,
      kind,
      change: now && then ? 'changed' : now ? 'added' : 'removed',
      entries,
      ...grantChanges(then?.views ?? [], now?.views ?? []),
      scripts,
      ...gainsIn(read, then ? read : [], branch),
      frontmatter: now ? keyChanges(keysOf(then), keysOf(now)) : [],
      tokens: (now?.page?.tokens ?? 0) - (then?.page?.tokens ?? 0),
    };
  });
}

function othersIn({ reader, companions, commandFiles }: OpenWorkspace): [string, Other][] {
  const pages = companions.map(({ path, kind, document }): Other => ({
    path,
    kind: kind === 'command' || kind === 'subagent' ? kind : 'instructions',
    lines: [],
    page: document,
    views: commandFiles.filter((view) => view.path === path),
  }));
  return [...automationIn(reader), ...pages].map((other) => [`${other.kind}:${other.path}`, other]);
}

function keysOf(other?: Other): Readonly<Record<string, unknown>> {
  const frontmatter = other?.page?.frontmatter;
  return (frontmatter?.repaired ?? frontmatter)?.data ?? {};
}

/** A script that lies beside a hook's own, in a folder of hooks, counts too: the hook may import it. */
function scriptsRunBy(
  { kind, lines, base = '' }: Other,
  changed: readonly string[],
  { files }: OpenWorkspace,
): string[] {
  if (kind === 'permissions') return [];
  const words = lines.flatMap((line) => line.replace(/["'\\]/g, '').split(/[\s;&|=]+/));
  // A variable or a substitution at the start stands for the project's or the plugin's folder.
  const named = words.map((word) => joinPath(base, word.replace(/^(?:\$\w+|.*[)}])\//, '')));
  const folders = named.map(dirName).filter((dir) => baseName(dir) === 'hooks');
  return changed
    .filter((path) => named.includes(path) || folders.some((dir) => isWithin(dir, path)))
    .filter(
      (path) => files.kind(path) === 'file' && isScript(path, () => files.document(path).text),
    );
}
