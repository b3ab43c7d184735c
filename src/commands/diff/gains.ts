// What a skill, or a file beside the skills, has now and did not have at the merge base.
import { isDeepStrictEqual } from 'node:util';
import { commandsIn, commandsOnLoad, grantsOf, hostsIn } from '../../analysis/index.js';
import type { Files, Frontmatter, Skill } from '../../model/index.js';
import type { Branch } from './branch.js';
import type { AddedAndRemoved, Capabilities } from './report.js';

const TOLD_ELSEWHERE = ['name', 'allowed-tools', 'hooks'];

export function difference(before: readonly string[], after: readonly string[]): AddedAndRemoved {
  const [had, has] = [new Set(before), new Set(after)];
  return {
    added: [...has].filter((item) => !had.has(item)),
    removed: [...had].filter((item) => !has.has(item)),
  };
}

/** What stands in any of the `earlier` files is not gained, so a command that only moved is left out. */
export function gainsIn(
  changed: readonly string[],
  earlier: readonly string[],
  { workspace, before }: Branch,
): Pick<Capabilities, 'shellCommands' | 'hosts'> {
  const now = namedIn(changed, workspace.files);
  const hasAny = now.commands.length + now.hosts.length > 0;
  const then = namedIn(hasAny ? earlier : [], before.files);
  return {
    shellCommands: difference(then.commands, now.commands).added,
    hosts: difference(then.hosts, now.hosts).added,
  };
}

function namedIn(paths: readonly string[], files: Files): Record<'commands' | 'hosts', string[]> {
  const documents = paths.flatMap((path) =>
    files.kind(path) === 'file' ? files.document(path) : [],
  );
  const commands = documents.flatMap(commandsIn);
  const texts = documents.map(({ text }) => text);
  return { commands, hosts: hostsIn(commands, texts) };
}

/** One harness may run what another takes for text, so every view counts. */
export function grantChanges(
  then: readonly Skill[],
  now: readonly Skill[],
): Pick<Capabilities, 'grants' | 'commands'> {
  const inAnyView = (read: (view: Skill) => readonly string[]): AddedAndRemoved =>
    difference(then.flatMap(read), now.flatMap(read));
  return {
    grants: inAnyView((view) => grantsOf(view).map(({ text }) => text)),
    commands: inAnyView((view) => commandsOnLoad(view).flatMap(({ lines }) => lines)),
  };
}

export function keyChanges(
  then: Frontmatter['data'],
  now: Frontmatter['data'],
): Capabilities['frontmatter'] {
  return Object.keys({ ...then, ...now })
    .map((key) => ({ key, before: then[key] ?? null, after: now[key] ?? null }))
    .filter(
      ({ key, before, after }) =>
        !TOLD_ELSEWHERE.includes(key) && !isDeepStrictEqual(before, after),
    );
}
