import { describe, expect, test } from 'vitest';
import { samplesIn } from '../../src/routing/trigger-sets.js';
import { config, type Files, map, open } from '../support/memory.js';
import { described, requests, skills, TRIGGERS } from './support.js';

function read(files: Files) {
  const opened = open({ ...skills, ...files });
  return samplesIn(opened.workspace, { display: (path) => path });
}
const rows = (files: Files) =>
  read(files).samples.map(
    ({ skill, query, shouldTrigger }) => `${skill.name} ${query} ${shouldTrigger}`,
  );
const json = (value: unknown) => JSON.stringify(value, null, 1);
const pair = (text: string, label: string, yes: unknown = true, no: unknown = false) => [
  { id: 1, [text]: 'a', [label]: yes },
  { id: 2, [text]: 'b', [label]: no },
];
const BOTH = ['forms a true', 'forms b false'];
const SET = requests(['a'], ['b']);

test.each([
  ['triggers.json', SET],
  ['triggers.json', `\ufeff${json(pair('query', 'should_trigger')).replaceAll('\n', '\r\n')}`],
  ['triggers.json', Buffer.from(`\ufeff${SET}`, 'utf16le')],
  ['eval_queries.json', json({ queries: pair('q', 'expect', 'trigger', 'no-trigger') })],
  ['evals.json', json({ evaluations: pair('prompt', 'skill_should_trigger') })],
  ['evals.json', json({ evals: [{ prompt: 'c' }, ...pair('prompt', 'should_activate')] })],
  ['evals.json', json({ evals: pair('question', 'expected_skill', 'forms', null) })],
  ['trigger-evals.json', json({ cases: pair('prompt', 'expected_skill', 'kit:forms', 'sheets') })],
  ['triggers.json', json([...pair('query', 'should_trigger'), { query: 'c', assertions: [] }])],
  ['triggers.json', json({ should_trigger: ['a'], should_not_trigger: ['b'] })],
  [
    'cases.jsonl',
    pair('prompt', 'expected_skill', 'forms', '')
      .map((row) => `${JSON.stringify(row)}\r\n\r\n`)
      .join(''),
  ],
  [
    'trigger_tests.yaml',
    'skill: forms\nshould_trigger_prompts:\n  - prompt: a\nshould_not_trigger_prompts:\n  - prompt: b\n',
  ],
  ['triggers.yml', '- query: a\n  should_trigger: yes\n- query: b\n  should_trigger: no\n'],
])('shape %#, in %s', (name, content) => {
  expect(rows({ [`skills/forms/evals/${name}`]: content })).toEqual(BOTH);
});

describe('places', () => {
  test.each([
    'evals/forms/trigger_eval.json',
    'evals/triggers/forms.json',
    'evals/forms.triggers.json',
    'tests/activation/forms.json',
    'tests/skill-evals/forms.json',
  ])('%s is found', (file) => expect(rows({ [file]: SET })).toEqual(BOTH));

  test('the config names others, and a glob that finds nothing is a fault', () => {
    const files = { 'qa/forms.json': SET };
    expect(rows(files)).toEqual([]);
    expect(rows({ ...files, ...config({ triggerSets: ['qa'] }) })).toEqual(BOTH);
    expect(() => rows({ ...files, ...config({ triggerSets: ['qs'] }) })).toThrow('`qs`');
  });

  test('a central file may name its skill, or each row its winner', () => {
    expect(
      rows({
        'evals/one.json': json({ skill_name: 'forms', evals: pair('prompt', 'should_trigger') }),
        'evals/two.json': json(pair('prompt', 'expected_skill', 'sheets', 'forms')),
      }),
    ).toEqual([...BOTH, 'sheets a true', 'forms b true']);
  });

  test('of two namesakes, a central file means the nearer', () => {
    const { samples } = read({
      ...described('forms', 'Other.', undefined, 'kit/skills'),
      'kit/evals/forms.json': requests(['a']),
    });
    expect(samples.map(({ skill }) => skill.dir)).toEqual(['kit/skills/forms']);
  });

  test('a set whose skill is gone is told of', () => {
    expect(read({ 'evals/triggers/old.json': SET })).toEqual({
      samples: [],
      strays: ['evals/triggers/old.json'],
      unknownWinners: [],
    });
  });

  test('a winner is known in any case, and one that is not here is told of', () => {
    const files = { [TRIGGERS]: json(pair('q', 'expected_skill', 'Forms', 'froms')) };
    expect([rows(files), read(files).unknownWinners]).toEqual([BOTH, ['froms']]);
  });

  test.each([
    ['skills/forms/evals/evals.json', json({ evals: [{ prompt: 'a', expect: 'a file' }] })],
    ['skills/forms/evals/rubric.json', '{ broken'],
    ['skills/forms/evals/files/triggers.json', '{ broken'],
    ['skills/forms/evals/trigger-results.json', SET],
    ['skills/forms/evals/run.json', json({ results: pair('query', 'should_trigger') })],
    ['src/triggers/cron.json', '{ broken'],
    ['evals/db-triggers.json', json({ checks: [1] })],
  ])('%s is left alone', (file, content) => {
    expect(rows({ ...described('db-triggers', 'Databases.'), [file]: content })).toEqual([]);
  });
});

test.each([
  [TRIGGERS, '[\n{"query": }]', ':2:11: Not valid JSON'],
  [TRIGGERS, '', ':1:1: The file is empty'],
  [TRIGGERS, '{"a": 1}', ':1:1: This is no known shape'],
  [TRIGGERS, '[\n"merge"]', ':2:1: This is no known shape'],
  [TRIGGERS, `${SET.slice(0, -1)},\n{"query": "c", "should_triger": true}]`, ':2:1: This row does'],
  [TRIGGERS, '[\n{"text": "a", "should_trigger": true}]', ':2:1: This row has no request'],
  [TRIGGERS, '[{"query": "a",\n"should_trigger": "maybe"}]', ':2:19: `should_trigger` must be'],
  [TRIGGERS, '[{"query": "a",\n"expected_skill": 1}]', ':2:19: `expected_skill` must be'],
  [TRIGGERS, Buffer.from(requests(['café']), 'latin1'), ':1:15: This is not valid UTF-8'],
  [TRIGGERS, ' '.repeat(2 ** 20 + 1), ':1:1: The file is 1,048,577 bytes, over the limit'],
  ['skills/forms/evals/evals.json', SET.slice(0, -9), ':1:'],
  ['evals/triggers/forms.jsonl', '{"q": "a", "expect": "trigger"}\n{"q"}', ':2:5: Not valid JSON'],
  ['evals/triggers/forms.jsonl', '{"q": "a", "expect": "trigger"}\n{"q": "b"}', ':2:1: This row'],
  ['evals/triggers/forms.yaml', 'a: 1\nb: [\n', ':3:1: Not valid YAML'],
  ['evals/triggers/forms.yaml', 'should_trigger:\n  - a\n  - 2\n', ':3:5: This row has no request'],
])('fault %# in %s is named with its line', (file, content, message) => {
  expect(() => read({ [file]: content })).toThrow(file + message);
});

test("a word in a skill's name does not make its trigger set the output of a run", () => {
  const files = {
    'skills/report-writer/SKILL.md': map('report-writer'),
    'evals/report-writer-triggers.json': requests(['a']),
    'evals/report-writer-triggers-results.json': requests(['b']),
  };
  expect(rows(files)).toEqual(['report-writer a true']);
});
