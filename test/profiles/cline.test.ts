import { describe, expect, test } from 'vitest';
import { findings } from '../support/memory.js';
import { machine, skill } from './machine.js';

const ROOT = '.cline/skills';
const rows = (count: number) =>
  Array.from({ length: count }, (_, index) => `Weed row ${index + 1} by hand, and then water it.`);
const sow = (lines: string[], root = ROOT) =>
  skill(root, 'sow', { description: 'Use when sowing.', body: lines.join('\n') });
const shown = async (lines: string[], ...args: string[]) =>
  (await machine('cline', sow(lines)).run(['show', 'sow', ...args])).stdout.trimEnd();
const overBudget = (files) => findings(files).filter(({ rule }) => rule === 'map-budget');

describe('a call', () => {
  test('puts the arguments and the description before the body, and fills nothing in', async () => {
    const text = await shown(['Sow $1.'], 'oats', 'rye');
    expect(text).toMatch(/oats rye[^]*Sow \$1\./);
    expect(text).toMatch(/Use when sowing\.[^]*Sow \$1\./);
    expect(text).not.toContain('name: sow');
  });

  test('returns 8,000 characters whole, and no more', async () => {
    const room = 8000 - ((await shown(['x'])).length - 1);
    const [fits, over] = ['x'.repeat(room), 'x'.repeat(room + 1)];
    expect(await shown([fits])).toContain(fits);
    expect(await shown([over])).not.toContain(over);
    expect([overBudget(sow([fits])).length, overBudget(sow([over])).length]).toEqual([0, 1]);
  });

  test('drops the middle of a longer skill', async () => {
    const text = await shown(rows(400));
    expect(text.length).toBeLessThanOrEqual(8000);
    expect(text.length).toBeGreaterThan(7900);
    const kept = [1, 80, 200, 320, 400].filter((row) => text.includes(`row ${row} `));
    expect(kept).toEqual([1, 80, 320, 400]);
  });
});

describe('`map-budget`', () => {
  test('stands on the first line that the model does not get whole', async () => {
    const lines = rows(400);
    const text = await shown(lines);
    const lost = lines.filter((line) => !text.includes(line));
    const FIRST_OF_BODY = 5;
    expect(overBudget(sow(lines))).toMatchObject([
      {
        file: `${ROOT}/sow/SKILL.md`,
        line: FIRST_OF_BODY + lines.indexOf(lost[0]),
        message: expect.stringMatching(`Cline .*8,000 characters.* ${lost.length} lines .*middle`),
      },
    ]);
  });

  test('tells only of the cut when the file is over its budget too', () => {
    expect(overBudget(sow(rows(600))).map(({ message }) => message)).toEqual([
      expect.stringContaining('8,000 characters'),
    ]);
  });

  test('tells of a shared root only where Cline is in use', () => {
    const shared = sow(rows(400), '.claude/skills');
    expect(overBudget(shared)).toEqual([]);
    expect(overBudget({ ...shared, ...skill(ROOT, 'reap') })).toMatchObject([
      { file: '.claude/skills/sow/SKILL.md' },
    ]);
  });
});

// A skill that loads is `cut`, since the catalog has names only.
test.each([
  [{ description: '1847' }, 'not-loaded'],
  [{ description: '[oats, rye]' }, 'not-loaded'],
  [{ body: '' }, 'not-loaded'],
  [{ extra: 'disabled: true' }, 'hidden'],
  [{ extra: 'disabled: false' }, 'cut'],
  [{ extra: 'disable-model-invocation: true' }, 'cut'],
])('a skill with %j is %s', async (parts, status) => {
  expect(await machine('cline', skill(ROOT, 'sow', parts)).statuses()).toEqual({ sow: status });
});
