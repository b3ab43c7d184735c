import { expect, test } from 'vitest';
import { map } from '../../support/memory.js';
import { machine, skill } from '../machine.js';

const description = `${'Tends a plot. '.repeat(14)}Now.`;
const plots = (count: number) => Array.from({ length: count }, (_, index) => `p${100 + index}`);
const farm = (count: number) =>
  machine(
    'openclaw',
    Object.fromEntries(
      plots(count).map((name) => [`skills/${name}/SKILL.md`, map(name, { description })]),
    ),
  );

test('30 skills fit in 18,000 characters, of which the built-in ones take about a third', async () => {
  const { budget, skills } = await farm(30).doctor();
  expect(skills.map(({ status }) => status)).toEqual(Array(30).fill('listed'));
  expect(budget).toMatchObject({ unit: 'characters', limit: 18_000, cut: [] });
  expect(budget.builtIn / budget.limit).toBeCloseTo(1 / 3, 1);
});

test('50 overflow it, and all descriptions are cut alike', async () => {
  const repo = farm(50);
  const { budget } = await repo.doctor();
  expect(budget.used).toBeGreaterThan(18_000);
  expect(budget.cut).toEqual(plots(50));
  const [first] = (await repo.doctor('p100')).skills;
  const [last] = (await repo.doctor('p149')).skills;
  expect(first).toMatchObject({ status: 'cut', description: last.description });
  expect(first.description).toMatch(/^Tends a plot\. /);
  expect(first.description.length).toBeLessThan(description.length);
});

test('of 200, the first are names only and the last are left out', async () => {
  const { budget, skills } = await farm(200).doctor();
  const told = (words: string) =>
    skills.filter(({ reason }) => reason.includes(words)).map(({ name }) => name);
  const named = told('the name alone');
  // OpenClaw kept 107. The number depends on the length of the workspace's path.
  expect(named.length).toBeGreaterThan(90);
  expect(named.length).toBeLessThan(125);
  expect([...named, ...told('not even the name')]).toEqual(plots(200));
  expect(budget.cut).toEqual(plots(200).slice(named.length));
});

test('entries are escaped XML, in the order of their names', async () => {
  const repo = machine('openclaw', {
    ...skill('skills', 'sow', { description: 'Sows <oats> & rye.' }),
    ...skill('skills/tools', 'hoe'),
    ...skill('.agents/skills', 'reap'),
  });
  const { stdout } = await repo.run(['catalog', '--profile=openclaw']);
  expect(stdout.match(/(?<=<name>)\w+/g)).toEqual(['hoe', 'reap', 'sow']);
  expect(stdout).toContain(`  <skill>
    <name>sow</name>
    <description>Sows &lt;oats&gt; &amp; rye.</description>
    <location>skills/sow/SKILL.md</location>
  </skill>`);
});
