import { expect, test } from 'vitest';
import { parseArguments } from '../../src/cli/arguments.js';
import { commands } from '../../src/commands/index.js';

const parse = (name: string, ...args: string[]) =>
  parseArguments(
    commands.find((command) => command.name === name),
    args,
  );

test.each([
  ['lint -', ['-']],
  ['lint --fix - a', ['-', 'a']],
  ['lint 007 1e3 help', ['007', '1e3', 'help']],
  ['show pdf -- --help -x', ['pdf', '--help', '-x']],
  ['rename -- -tea tea', ['-tea', 'tea']],
  ['new --name tea', ['tea']],
])('`skills %s` has the operands %j', (line, operands) => {
  expect(parse(...line.split(' ')).operands).toEqual(operands);
});

test('profiles add up, lists gather, and otherwise the last flag wins', () => {
  const line =
    '--profile a --profile b --format json --format sarif --max-warnings 1 --maxWarnings 2';
  expect(parse('lint', ...line.split(' ')).flags).toMatchObject({
    profile: 'a,b',
    format: 'sarif',
    maxWarnings: 2,
  });
  expect(parse('split', '--section', 'A', 'pdf', '--section', 'B')).toMatchObject({
    flags: { section: ['A', 'B'] },
    operands: ['pdf'],
  });
});
