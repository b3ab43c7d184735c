import { expect, test } from 'vitest';
import type { Skill } from '../../src/model/index.js';
import { nearestTo } from '../../src/references/names.js';

const [BESIDE, FAR, OUTSIDE] = ['a/skills/pdf', 'b/skills/pdf', '../home/skills/pdf'];

test.each([
  [[FAR, BESIDE], [BESIDE]],
  [[OUTSIDE, BESIDE], [BESIDE]],
  [[OUTSIDE, FAR], [FAR]],
  [[OUTSIDE], [OUTSIDE]],
  [[], []],
])('of the namesakes %j, a file in a/ means %j', (paths, expected) => {
  const namesakes = paths.map((path) => ({ path }) as Skill);
  expect(nearestTo('a/skills/scan/SKILL.md', namesakes).map(({ path }) => path)).toEqual(expected);
});
