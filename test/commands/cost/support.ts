import { getEncoding } from 'js-tiktoken';
import type { Tokenizer } from '../../../src/catalog/tokens.js';
import { projectCost } from '../../../src/commands/cost/run.js';
import { EVERYTHING } from '../../../src/lint/selection.js';
import { memoize } from '../../../src/util/index.js';
import { type Files, map, open, type Options } from '../../support/memory.js';

const encoding = memoize((name: Tokenizer) => getEncoding(name));

/** By a second library, which shares no code with ours. */
export const referenceCount = (text: string, name: Tokenizer = 'o200k_base') =>
  encoding(name).encode(text, [], []).length;

export function cost(files: Files, options: Options & { audience?: string } = {}) {
  const { workspace, config } = open(files, options);
  const project = {
    config,
    target: { paths: [] },
    workspace: () => workspace,
    select: () => EVERYTHING,
    display: (path) => path,
  };
  return projectCost(project as never, options);
}

export const steps = (amount: number, topic = 'page') =>
  Array.from({ length: amount }, (_, index) => `- Check ${topic} number ${index} twice.`).join(
    '\n',
  );

/** Skills `s0`, `s1` ... whose descriptions have the given length, and no word in common. */
export function library(root: string, amount: number, length = 40, extra?: string): Files {
  return Object.fromEntries(
    Array.from({ length: amount }, (_, index) => [
      `${root}/s${index}/SKILL.md`,
      map(`s${index}`, { description: `${''.padEnd(length - 1, `topic${index} `)}.`, extra }),
    ]),
  );
}

export const plugin = (name: string): Files => ({
  [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name: name.split('/').at(-1) }),
});
