// A `skills-disable` comment covers only its own file, so it is copied to wherever its findings move.
import { isPluginRule } from '../../config/check-rules.js';
import { replace, type Replacement, type Suppression } from '../../model/index.js';
import { escapeRegExp, groupBy } from '../../util/index.js';
import type { SplitLayout } from './layout.js';

interface Copy {
  /** The file that needs the copy. */
  readonly home: string;
  /** Where the original stood in the document. */
  readonly start: number;
  readonly text: string;
}

/** The edits remove from each original comment the rules that only its copies still need. */
export function commentsAfter(layout: SplitLayout): { copies: Copy[]; edits: Replacement[] } {
  const { document } = layout;
  const copies: Copy[] = [];
  const edits: Replacement[] = [];
  for (const [start, rules] of groupBy(document.suppressions, (each) => each.start)) {
    const [comment] = rules;
    const homes = new Map(rules.map((each) => [each, homesNeeding(each, layout)]));
    const neededIn = (home: string): Suppression[] =>
      rules.filter((each) => homes.get(each)?.includes(home));
    const own = layout.homeAt(start);
    const original = document.text.slice(start, comment.end);
    const asHtml =
      start < document.bodyStart ? `<!-- ${original.replace(/^\s*#|>/g, '').trim()} -->` : original;
    for (const home of new Set([...homes.values()].flat()))
      if (home !== own)
        copies.push({ home, start, text: withRules(asHtml, rules, neededIn(home)) });

    // A rule that the comment names to no effect stays, so that `suppression-unused` reports it.
    const kept = rules.filter((each) => !homes.get(each)?.length || neededIn(own).includes(each));
    if (kept.length < rules.length) edits.push(replace(comment, withRules(original, rules, kept)));
  }
  return { copies, edits };
}

function homesNeeding(comment: Suppression, layout: SplitLayout): string[] {
  const { document, moves, silencedBy } = layout;
  // Plugins are not run, so their rules may be silenced anywhere that the comment reaches.
  const below = moves.filter(({ body }) => body.end > comment.start);
  if (comment.toEndOfFile && isPluginRule(comment.rule ?? ''))
    return [document.path, ...below.map(({ file }) => file)];
  // A finding at the start of a moved section stays with the heading in the document, and needs no
  // comment in the new file.
  return (silencedBy?.(comment) ?? []).flatMap((at) =>
    moves.some(({ start }) => start === at.start) ? document.path : layout.homesAt(at.start),
  );
}

function withRules(
  text: string,
  all: readonly Suppression[],
  wanted: readonly Suppression[],
): string {
  if (wanted.length === 0) return '';
  if (wanted.length === all.length) return text;
  const list = new RegExp(all.map(({ rule = '' }) => escapeRegExp(rule)).join('[\\s,]+'));
  return text.replace(list, () => wanted.map(({ rule }) => rule).join(', '));
}
