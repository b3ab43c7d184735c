import { expect, test } from 'vitest';
import { machine, skill } from '../machine.js';

test.each([
  ['Sow $ARGUMENTS.', ['oats', 'rye'], 'Sow oats rye.'],
  ['Sow $1, then $2.', ['oats', 'rye', 'peas'], 'Sow oats, then rye peas.'],
  ['Sow $1 ($3).', ['oats'], 'Sow oats ().'],
  ['Pay $1.50.', ['oats'], 'Pay oats.50.'],
  ['Sow $0 and $1.', ['oats'], 'Sow undefined and oats.'],
  ['Sow.', ['oats', 'rye'], 'Sow.\n\noats rye'],
  ['Sow $1 of $ARGUMENTS.', [], 'Sow $1 of $ARGUMENTS.'],
])('%j with the arguments %j gives %j', async (body, args, text) => {
  const repo = machine('opencode', skill('.opencode/skills', 'sow', { body }));
  expect((await repo.run(['show', 'sow', ...args])).stdout).toBe(`${text}\n`);
});
