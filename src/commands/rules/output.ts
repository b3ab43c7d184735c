import type { Example, Rule } from '../../kit/index.js';
import { alignedRows, type Colors } from '../../report/terminal.js';
import { disarmControls, plainLine } from '../../report/text.js';
import { recordOf } from '../../util/index.js';

const OPT_IN = 'runs only for the harnesses that need it, or when the config turns it on';

export function optionsOf(rule: Rule): Record<'name' | 'value' | 'description', string>[] {
  return Object.entries<unknown>({ ...rule.options?.schema }).map(([name, schema]) => {
    const value = JSON.stringify(recordOf(rule.options?.defaults)[name] ?? '');
    const { description } = recordOf(schema);
    return {
      name,
      value: ['0', '""', '[]'].includes(value) ? 'none' : value,
      description: typeof description === 'string' ? description : '',
    };
  });
}

export function examplesOf({ docs }: Rule): [title: string, files: string][] {
  const shown = (files: Example): string =>
    Object.entries(files)
      .map(([path, text]) =>
        text.startsWith('-> ')
          ? `# ${path} ${text}`
          : `# ${path}\n${disarmControls(text).replace('\ufeff', '\\ufeff').trimEnd()}`,
      )
      .join('\n\n');
  const all = { 'At the merge base': docs.before, Reported: docs.bad, Fine: docs.good };
  return Object.entries(all).flatMap(([title, files]) => (files ? [[title, shown(files)]] : []));
}

/** @param columns Of the terminal. Through a pipe, each rule keeps to one line. */
export function prettyRuleList(rules: readonly Rule[], colors: Colors, columns: number): string {
  const rows = rules.map(({ id, severity, optIn, docs }) => [
    colors.bold(id),
    severity + (optIn ? '*' : ''),
    docs.summary,
  ]);
  const advice = 'Run `skills rules ID` for the reason, options and examples.';
  return [...alignedRows(rows, columns), '', `* It ${OPT_IN}.`, advice].join('\n');
}

export function prettyRule(rule: Rule, colors: Colors): string {
  const traits = [
    rule.severity,
    ...(rule.optIn ? [OPT_IN] : []),
    ...(rule.needsBase ? ['needs `--base`'] : []),
    ...(rule.fix ? [`fixed by \`--fix${rule.fix === 'safe' ? '' : '-unsafe'}\``] : []),
  ];
  const options = optionsOf(rule).map(
    ({ name, value, description }) => `  ${name} (default: ${value})  ${description}`,
  );
  return [
    `${colors.bold(rule.id)} (${traits.join('; ')})`,
    [rule.docs.summary, rule.docs.why ?? [], rule.docs.fixes ?? []]
      .flat()
      .map(plainLine)
      .join('\n'),
    ...(options.length > 0 ? [[colors.bold('Options'), ...options].join('\n')] : []),
    ...examplesOf(rule).map(
      ([title, files]) => `${colors.bold(title)}\n${files.replace(/^(?=.)/gm, '  ')}`,
    ),
  ].join('\n\n');
}
