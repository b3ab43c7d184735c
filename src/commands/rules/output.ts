import type { Example, Rule } from '../../kit/index.js';
import { markdownTable } from '../../report/markdown-table.js';
import { type Colors, padEnd, wrapWords } from '../../report/terminal.js';
import { disarmControls, plainLine } from '../../report/text.js';
import { isRecord } from '../../util/index.js';

function traits({ severity, optIn, fix, needsBase }: Rule): string[] {
  return [
    severity,
    ...(optIn ? ['on only where a profile or the config calls for it'] : []),
    ...(needsBase ? ['needs `--base`'] : []),
    ...(fix ? [fix === 'safe' ? 'fixed by `--fix`' : 'fixed by `--fix-unsafe`'] : []),
  ];
}

function optionsOf({ options }: Rule): { name: string; value: string; description: string }[] {
  const defaults: Record<string, unknown> = { ...options?.defaults };
  return Object.entries<unknown>({ ...options?.schema }).map(([name, schema]) => {
    const value = defaults[name];
    const isUnset =
      value === undefined ||
      value === 0 ||
      value === '' ||
      (Array.isArray(value) && value.length === 0);
    return {
      name,
      value: isUnset ? 'none' : JSON.stringify(value),
      description:
        isRecord(schema) && typeof schema.description === 'string' ? schema.description : '',
    };
  });
}

function examplesOf({ docs }: Rule): [title: string, files: string][] {
  const shown = (files: Example): string =>
    Object.entries(files)
      .map(([path, text]) =>
        text.startsWith('-> ')
          ? `# ${path} ${text}`
          : `# ${path}\n${disarmControls(text).replace('\ufeff', '\\ufeff').trimEnd()}`,
      )
      .join('\n\n');
  const all = [
    ['At the merge base', docs.before],
    ['Reported', docs.bad],
    ['Fine', docs.good],
  ] as const;
  return all.flatMap(([title, files]): [string, string][] =>
    files ? [[title, shown(files)]] : [],
  );
}

/** @param columns Of the terminal. Through a pipe, each rule keeps to one line. */
export function prettyRuleList(rules: readonly Rule[], colors: Colors, columns = Infinity): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  const indent = ' '.repeat(width + 'warning*'.length + 4);
  const rows = rules.map(({ id, severity, optIn, docs }) => {
    const summary = wrapWords(docs.summary.split(/\s+/).map(plainLine), columns - indent.length);
    return `${colors.bold(padEnd(id, width))}  ${padEnd(severity + (optIn ? '*' : ''), 8)}  ${summary.join(`\n${indent}`)}`;
  });
  return [
    ...rows,
    '',
    '* On only where a profile or the config calls for it.',
    'Run `skills rules ID` for the reason, options and examples.',
  ].join('\n');
}

export function prettyRule(rule: Rule, colors: Colors): string {
  const options = optionsOf(rule).map(
    ({ name, value, description }) => `  ${name} (default: ${value})  ${description}`,
  );
  return [
    `${colors.bold(rule.id)} (${traits(rule).join('; ')})`,
    [rule.docs.summary, rule.docs.why ?? []].flat().map(plainLine).join('\n'),
    ...(options.length > 0 ? [[colors.bold('Options'), ...options].join('\n')] : []),
    ...examplesOf(rule).map(
      ([title, files]) => `${colors.bold(title)}\n${files.replace(/^(?=.)/gm, '  ')}`,
    ),
  ].join('\n\n');
}

/** The text of docs/rules.md. */
export function rulesPage(rules: readonly Rule[]): string {
  const index = rules.map(({ id, severity, optIn, fix, docs }) => [
    `[\`${id}\`](#${id})`,
    `${severity}${optIn ? '\\*' : ''}`,
    fix ?? '',
    docs.summary,
  ]);
  const sections = rules.flatMap((rule) => {
    const options = optionsOf(rule).map(({ name, value, description }) => [
      `\`${name}\``,
      value === 'none' ? value : `\`${value}\``,
      description,
    ]);
    const examples = examplesOf(rule).map(([title, files]) => `${title}:\n\n${fenced(files)}`);
    return [
      `## ${rule.id}`,
      `${rule.docs.summary} ${rule.docs.why ?? ''}`,
      `Default: ${traits(rule).join('; ')}.`,
      ...(options.length > 0 ? [markdownTable(['Option', 'Default', 'Meaning'], options)] : []),
      `<details><summary>Examples</summary>\n\n${examples.join('\n\n')}\n\n</details>`,
    ];
  });
  return `${[
    '# Rules',
    '<!-- Generated from the files in rules/ by `npm run docs`. -->',
    'An **error** means that an agent will fail to load, find or follow something, or that a limit the project set is broken. A **warning** means waste or fragility. **info** is shown only with `--verbose` and in JSON. A starred rule is on only where a [profile](profiles.md) or the [config](configuration.md) calls for it. A limit of 0 means none.',
    markdownTable(['Rule', 'Default', 'Fix', 'Checks that'], index),
    ...sections,
  ].join('\n\n')}\n`;
}

/** An example may hold fences of its own. */
function fenced(text: string): string {
  const fence = '`'.repeat(
    Math.max(3, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1,
  );
  return `${fence}text\n${text}\n${fence}`;
}
