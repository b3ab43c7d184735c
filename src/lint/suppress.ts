import { isPluginRule, unknownRule } from '../config/check-rules.js';
import type { Rule } from '../kit/index.js';
import type { Suppression, Workspace } from '../model/index.js';
import { encloses, groupBy, isMarkdown, partition } from '../util/index.js';
import type { Raised } from './run-rules.js';

const UNUSED = 'suppression-unused';

/**
 * Drops what comments silence. `suppression-unused` reports every comment, as a rule cannot know
 * what others found, and the reports on comments that did their work are dropped here.
 */
export function applySuppressions(
  raised: readonly Raised[],
  workspace: Workspace,
  rules: readonly Rule[],
  withPlugins: boolean,
): Raised[] {
  return [...groupBy(raised, ({ problem }) => problem.at.file)].flatMap(([file, group]) => {
    const comments =
      isMarkdown(file) && workspace.files.kind(file) === 'file'
        ? workspace.files.document(file).suppressions
        : [];
    if (comments.length === 0) return group;

    const keyOf = ({ start, rule = '' }: Pick<Suppression, 'start' | 'rule'>): string =>
      `${start} ${rule}`;
    const used = new Set(
      comments.filter(({ rule: id }) => id !== undefined && !couldHaveRun(id)).map(keyOf),
    );
    const isHeard = (each: Raised): boolean => {
      const silencing = comments.filter((comment) => silences(comment, each));
      for (const comment of silencing) used.add(keyOf(comment));
      return silencing.length === 0;
    };
    const [reports, others] = partition(group, ({ rule }) => rule.id === UNUSED);
    const found = others.filter(isHeard);
    const isAboutUsed = ({ problem }: Raised): boolean =>
      used.has(keyOf({ start: problem.at.start, rule: problem.subject }));
    // A comment may silence one of these reports, and is then in use itself.
    const unused = reports
      .filter((each) => !isAboutUsed(each))
      .filter(isHeard)
      .filter((each) => !isAboutUsed(each));
    return [...found, ...unused.map(withSpellingHint)];
  });

  function couldHaveRun(id: string): boolean {
    if (isPluginRule(id) && !withPlugins) return false;
    return workspace.change !== undefined || !rules.find((rule) => rule.id === id)?.needsBase;
  }

  function withSpellingHint(each: Raised): Raised {
    const { subject: id } = each.problem;
    return !id || rules.some((rule) => rule.id === id)
      ? each
      : { ...each, problem: { ...each.problem, help: unknownRule(id, rules) } };
  }
}

export function silences(
  { rule: id, covers, toEndOfFile }: Suppression,
  { rule, problem: { at } }: Raised,
): boolean {
  if (rule.binding || (id === undefined ? rule.id === UNUSED : id !== rule.id)) return false;
  // No comment can stand above the frontmatter, where findings about a whole file are.
  return encloses(covers, at.start) || (toEndOfFile && at.start === 0);
}
