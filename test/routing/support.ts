import { map } from '../support/memory.js';

export const FORMS = 'skills/forms/SKILL.md';
export const TRIGGERS = 'skills/forms/evals/triggers.json';

export const requests = (wanted: string[], unwanted: string[] = []) =>
  JSON.stringify([
    ...wanted.map((query) => ({ query, should_trigger: true })),
    ...unwanted.map((query) => ({ query, should_trigger: false })),
  ]);

export const described = (name: string, description: string, extra?: string, root = 'skills') => ({
  [`${root}/${name}/SKILL.md`]: map(name, { description, extra }),
});

export const skills = {
  ...described('forms', 'Joins, rotates and signs PDF pages. Use when a PDF needs editing.'),
  ...described('sheets', 'Writes formulas and charts in a workbook, and joins or rotates cells.'),
};

export const library = {
  ...skills,
  [TRIGGERS]: requests(
    ['join these PDFs', 'rotate the pdf pages', 'sign this PDF'],
    ['chart my workbook', 'write a formula'],
  ),
  'skills/sheets/evals/triggers.json': requests(['chart my workbook']),
};
