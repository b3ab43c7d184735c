// A `skills-disable` comment covers the rest of its own file, so it follows what it silences.
import { isPluginRule } from '../../config/check-rules.js';
import {
  escapeRegExp,
  groupBy,
  replace,
  type Replacement,
  type Suppression,
} from '../../kit/index.js';
import { silences } from '../../lint/suppress.js';
import type { Layout } from './move.js';
import type { Source } from './source.js';

export interface Comments {
  /** Comments for files that did not get the original, and where in the Map that stood. */
  readonly copies: readonly {
    readonly home: string;
    readonly start: number;
    readonly text: string;
  }[];
  /** Takes from the originals what only their copies need. */
  readonly edits: readonly Replacement[];
}

export function commentsAfter({ map, raised }: Source, layout: Layout): Comments {
  const homesNeeding = (comment: Suppression): string[] => {
    // Plugins are not run, so their rules may be silenced anywhere that the comment reaches.
    if (comment.rule !== undefined && isPluginRule(comment.rule))
      return [
        map.path,
        ...layout.moves.filter(({ body }) => body.end > comment.start).map(({ file }) => file),
      ];
    return raised
      .filter((each) => silences(comment, each))
      .map(({ problem }) => layout.homeAt(problem.at.start));
  };

  const lasting = map.suppressions.filter(({ toEndOfFile }) => toEndOfFile);
  const results = [...groupBy(lasting, ({ start }) => start).values()].map((rules): Comments => {
    const [{ start, end }] = rules;
    const needs = rules.map((comment) => ({ rule: comment.rule, homes: homesNeeding(comment) }));
    const original = map.text.slice(start, end);
    const own = layout.homeAt(start);
    const without = (dropped: typeof needs, text: string): string =>
      dropped.length === needs.length
        ? ''
        : dropped.reduce(
            (rest, { rule = '' }) =>
              rest.replace(new RegExp(String.raw`[\s,]+${escapeRegExp(rule)}(?![\w/]|-\w)`), ''),
            text,
          );

    const asHtml =
      start < map.bodyStart ? `<!-- ${original.replace(/^\s*#|>/g, '').trim()} -->` : original;
    const others = new Set(needs.flatMap(({ homes }) => homes).filter((home) => home !== own));
    const text = without(
      needs.filter(({ homes }) => homes.length > 0 && !homes.includes(own)),
      original,
    );
    return {
      copies: [...others].map((home) => ({
        home,
        start,
        text: without(
          needs.filter(({ homes }) => !homes.includes(home)),
          asHtml,
        ),
      })),
      edits: text === original ? [] : [replace(rules[0], text)],
    };
  });
  return {
    copies: results.flatMap(({ copies }) => copies),
    edits: results.flatMap(({ edits }) => edits),
  };
}
