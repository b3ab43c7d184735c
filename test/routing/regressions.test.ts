import { expect, test } from 'vitest';
import { routingRegressions } from '../../src/routing/regressions.js';
import { config, type Files, map, open } from '../support/memory.js';
import { described, FORMS, library, requests, skills, TRIGGERS } from './support.js';

const OLD = 'Joins, rotates and signs PDF pages. Use when a PDF needs editing.';

function regressions(files: Files, before: Files = library) {
  const opened = open(files, { before });
  return routingRegressions(opened.workspace, { display: (path) => path });
}

test.each([
  ['no edit', library],
  ['a neutral sentence', { ...library, ...described('forms', `${OLD} More follows below.`) }],
  ['an unrelated skill', { ...library, ...described('tea', 'Brews tea.') }],
  ['no trigger set', { ...skills, ...described('forms', 'Helps.') }],
])('%s is no regression', (_, files) => expect(regressions(files)).toEqual([]));

test('a vague description is one, even if the requests came with it', () => {
  expect(regressions({ ...library, ...described('forms', 'Helps.') }, skills)).toMatchObject([
    {
      skill: 'forms',
      passed: { before: 5, after: 2 },
      description: { before: OLD, after: 'Helps.' },
      lost: [{ first: 'sheets', terms: ['join'] }, { first: 'sheets' }, { first: null }],
      rivals: [],
    },
  ]);
});

test('a new rival is named', () => {
  const after = 'Join PDFs, rotate PDF pages, sign PDFs.';
  expect(regressions({ ...library, ...described('pdf', after) })).toMatchObject([
    {
      skill: 'forms',
      description: { before: OLD, after: OLD },
      rivals: [{ name: 'pdf', description: { before: null, after } }],
    },
  ]);
});

test('a skill that the model can no longer invoke loses all', () => {
  const before = { ...library, ...config({ profiles: ['claude-code'] }) };
  const hidden = described('forms', OLD, 'disable-model-invocation: true');
  expect(regressions({ ...before, ...hidden }, before)).toMatchObject([
    { description: { before: OLD, after: null } },
  ]);
});

test('a description that grows to take what it should leave is one', () => {
  const before = { ...described('forms', OLD), [TRIGGERS]: library[TRIGGERS] };
  const greedy = described('forms', `${OLD} Also charts and formulas.`);
  expect(regressions({ ...before, ...greedy }, before)).toMatchObject([
    { lost: [{ shouldTrigger: false }, { shouldTrigger: false }] },
  ]);
});

test('with no first place to lose, only its own rewording is one', () => {
  const before = { ...skills, [TRIGGERS]: requests(['join cells', 'rotate cells']) };
  expect(regressions({ ...before, ...described('forms', 'Helps.') }, before)).toMatchObject([
    { passed: { before: 0, after: 0 }, lost: [{ rank: null }, { rank: null }] },
  ]);
  const rival = described('cells', 'Joins and rotates cells.');
  expect(regressions({ ...before, ...rival }, before)).toEqual([]);
});

test('a moved skill is compared with what it was', () => {
  const moved = {
    ...described('forms', 'Helps.', undefined, 'skills/office'),
    'skills/office/forms/evals/triggers.json': library[TRIGGERS],
  };
  expect(regressions(moved)).toMatchObject([{ path: 'skills/office/forms/SKILL.md' }]);
});

const sheets = { 'skills/sheets/SKILL.md': skills['skills/sheets/SKILL.md'] };
const papers = (description: string, body: string) => ({
  ...sheets,
  'skills/papers/SKILL.md': map('papers', { description, body }),
});

test('a skill that was renamed and rewritten is known by its requests', () => {
  const own = { 'skills/papers/evals/triggers.json': library[TRIGGERS] };
  expect(regressions({ ...papers('Helps.', 'All new.'), ...own })).toMatchObject([
    { skill: 'papers', description: { before: OLD, after: 'Helps.' } },
  ]);
  expect(regressions({ ...papers(`${OLD} Also scans.`, 'All new.'), ...own })).toEqual([]);
});

test('a new skill does not fall from a removed one that served other requests', () => {
  const own = { 'skills/papers/evals/triggers.json': requests(['sign it', 'zebra', 'yak']) };
  expect(regressions({ ...papers('Helps.', 'All new.'), ...own })).toEqual([]);
});

test.each([
  ['evals/triggers/forms.json', library[TRIGGERS]],
  ['skills/papers/evals/triggers.json', '[{"query": "sign this PDF", "expected_skill": "forms"}]'],
])('a renamed skill keeps the requests of %s, which gives its earlier name', (file, rows) => {
  const body = 'Work on each page in turn. '.repeat(10);
  const before = { ...sheets, [FORMS]: map('forms', { description: OLD, body }) };
  expect(regressions({ ...papers('Helps.', body), [file]: rows }, before)).toMatchObject([
    { skill: 'papers', description: { before: OLD, after: 'Helps.' } },
  ]);
});
