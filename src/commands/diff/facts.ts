// What to tell a person about one changed skill or file, the riskiest first.
import { diffArrays } from 'diff';
import { programOf, reachOfCommand } from '../../analysis/index.js';
import { defaultProfile } from '../../profiles/index.js';
import type { Fact } from '../../report/outline.js';
import { count, dirName, groupBy, largestFirst, listOf, uniqueBy } from '../../util/index.js';
import { UNREADABLE } from './automation.js';
import type { AddedAndRemoved, Capabilities, Invoker, OtherDiff, SkillDiff } from './report.js';
import { isAnyCommand } from './risk.js';

export interface ChangeFact extends Fact {
  /** What two changes must share to be alike, if not all of `text`. */
  readonly gist?: string;
}

/** Longer than any harness lets a description be. */
const LONGEST_TEXT = 2000;
const LONGEST_COMMAND = 240;
const MOST_LISTED = 8;
const MOST_HOSTS = 20;
const MOST_COMMANDS = 5;
/** In a shorter description, a reader finds the edit unaided. */
const LONG_DESCRIPTION = 200;
const MOST_EDITED_WORDS = 40;
/** The fact "Invoked by" says what these keys do. */
const INVOKER_KEYS = ['disable-model-invocation', 'user-invocable'];

export function skillFacts(skill: SkillDiff): ChangeFact[] {
  const { description, frontmatter, invokers, hooks } = skill;
  const keys = [
    ...(description ? [{ key: 'description', ...description }] : []),
    ...frontmatter.filter(({ key }) => !invokers || !INVOKER_KEYS.includes(key)),
  ];
  return factsOf(skill, 'hook', hooks, [...accessFacts(skill), ...keys.flatMap(keyFacts)]);
}

export function otherFacts(other: OtherDiff): ChangeFact[] {
  const { kind, entries, frontmatter } = other;
  if (entries.added.includes(UNREADABLE)) return [{ label: 'Not compared', text: UNREADABLE }];
  const details = frontmatter.flatMap(keyFacts);
  if (kind !== 'permissions')
    return factsOf(other, kind === 'mcp' ? 'server' : 'hook', entries, details);
  const settings = { added: joinedByKey(entries.added), removed: joinedByKey(entries.removed) };
  return factsOf(other, 'setting', settings, details);
}

/** What was gained, then the `details`, then what was dropped. A fact with no text is left out. */
function factsOf(
  changed: Capabilities,
  noun: string,
  entries: AddedAndRemoved,
  details: readonly ChangeFact[],
): ChangeFact[] {
  const { commands, grants, scripts, shellCommands, hosts, path } = changed;
  const byReach = groupBy(grants.added, isAnyCommand);
  const names = scripts.map((file) => file.replace(`${dirName(path)}/`, ''));
  const gains = [
    ...commands.added.map((text) => ({ label: 'Runs on load', text })),
    ...entries.added.map((text) => ({ label: `New ${noun}`, text })),
    { label: 'May run anything', text: byReach.get(true)?.join(', ') ?? '' },
    { label: 'May now use', text: byReach.get(false)?.join(', ') ?? '' },
    { label: 'Scripts touched', text: listOf(names, MOST_LISTED) },
    ...commandFacts(shellCommands.filter((text) => !commands.added.includes(text))),
    { label: 'New hosts', text: listOf(hosts, MOST_HOSTS) },
  ];
  return [
    ...gains.map((fact) => ({ ...fact, isRisk: true })),
    ...details,
    { label: 'May no longer use', text: grants.removed.join(', ') },
    { label: 'No longer on load', text: listOf(commands.removed, MOST_LISTED) },
    ...entries.removed.map((text) => ({ label: `Dropped ${noun}`, text })),
  ].flatMap((fact) => (fact.text ? { ...fact, text: shortened(fact.text, LONGEST_TEXT) } : []));
}

/** A long list is cut to those that reach furthest, and among equals to one of each program. */
function commandFacts(commands: readonly string[]): ChangeFact[] {
  const firsts = uniqueBy(commands, programOf);
  const told = largestFirst(new Set([...firsts, ...commands]), reachOfCommand);
  const rest = told.length > MOST_COMMANDS + 1 ? told.splice(MOST_COMMANDS) : [];
  const programs = [...new Set(rest.map(programOf))].filter((name) =>
    /^[a-z.][\w./-]*$/.test(name),
  );
  return [
    ...told.map((text) => ({ label: 'New command', text: shortened(text, LONGEST_COMMAND) })),
    {
      label: count(rest.length, 'more command'),
      text: rest.length > 0 ? `with ${listOf(programs, MOST_LISTED) || 'shell syntax'}` : '',
    },
  ];
}

/** `allow: a` and `allow: b` give `allow: a, b`. */
function joinedByKey(settings: readonly string[]): string[] {
  return [...groupBy(settings, (line) => line.slice(0, line.indexOf(': ') + 2))].map(
    ([key, lines]) => key + lines.map((line) => line.slice(key.length)).join(', '),
  );
}

/** Who can invoke the skill, and which catalogs hold it. */
function accessFacts({ change, invokers, audiences }: SkillDiff): ChangeFact[] {
  const who = (list: readonly Invoker[]): string =>
    list.length === 1
      ? `the ${list.join()} only`
      : listOf(list.map((each) => `the ${each}`)) || 'no one';
  // The default profile is a specification, and no program that reads a root.
  const seenBy = (label: string, labels: readonly string[]): ChangeFact => {
    const programs = labels.filter((each) => !each.endsWith(` (${defaultProfile.id})`));
    return { label, text: listOf(programs, MOST_LISTED), gist: '' };
  };
  const { before = [], after = [] } = invokers ?? {};
  if (change !== 'added')
    return [
      { label: 'Invoked by', text: invokers ? `${who(after)} (was ${who(before)})` : '' },
      seenBy('Now seen by', audiences.added),
      seenBy('No longer seen by', audiences.removed),
    ];
  // A new skill's path already shows its own root or plugin.
  const folders = new Set(audiences.added.map((label) => label.replace(/ \(\S+\)$/, '')));
  return [
    { label: 'Invoked by', text: after.length < 2 ? who(after) : '' },
    seenBy('Seen by', folders.size > 1 ? audiences.added : []),
  ];
}

function keyFacts({ key, before, after }: Capabilities['frontmatter'][number]): ChangeFact[] {
  if (key !== 'description' || typeof after !== 'string') {
    const value = `${key} is ${after === null ? 'unset' : JSON.stringify(after)}`;
    const was = before === null ? '' : ` (was ${JSON.stringify(before)})`;
    return [{ label: 'Frontmatter', text: value + was, gist: key }];
  }
  if (typeof before !== 'string') return [{ label: 'Description', text: after.trim(), gist: '' }];
  const parts = diffArrays(before.split(/\s+/), after.split(/\s+/), {
    maxEditLength: MOST_EDITED_WORDS,
  });
  const words = (how: 'added' | 'removed'): string =>
    parts?.flatMap((part) => (part[how] ? part.value.join(' ') : [])).join(' … ') ?? '';
  const now = { label: 'Description is', text: after, gist: parts ? words('added') : after };
  // A small edit in a long description is easier to see by itself.
  return parts && Math.min(before.length, after.length) >= LONG_DESCRIPTION
    ? [
        now,
        { label: 'Words added', text: words('added') },
        { label: 'Words dropped', text: words('removed'), gist: '' },
      ]
    : [{ label: 'Description was', text: before, gist: '' }, now];
}

/** The end is kept too, since a pipe into a shell stands there. */
function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most * 0.75)} … ${text.slice(-most / 4)}` : text;
}
