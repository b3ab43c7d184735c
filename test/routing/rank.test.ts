import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claimsOf } from '../../src/routing/claims.js';
import { bestFirst, placingOf, rankerOf } from '../../src/routing/rank.js';
import { wordsOf } from '../../src/routing/words.js';
import { runs } from '../support/property.js';

const order = (descriptions: Record<string, string>, request: string) =>
  bestFirst(
    rankerOf(Object.entries(descriptions).map(([name, description]) => ({ name, description })))(
      request,
    ).matches,
  ).map(({ candidate }) => candidate.name);

test.each([
  ['Please merge the PDFs', ['merg', 'pdf']],
  ["don't run snake_case.py", ['run', 'snake', 'case', 'py']],
  ['ＰＤＦ Re\u0301sume\u0301', ['pdf', 'résumé']],
  ['このPDFを翻訳して', ['pdf', '翻訳']],
  ['请翻译合同', ['翻译', '合同']],
  ['C, C++ or C#, see doc#2', ['c', 'c++', 'c#', 'see', 'doc', '2']],
])('the words of %j', (text, stems) => {
  expect(wordsOf(text).map(({ stem }) => stem)).toEqual(stems);
});

test.each([
  ['Signs PDFs. Do not use for scans, e.g. faxes. Fills forms.', 'Signs PDFs.|Fills forms.'],
  ['Signs PDFs, but don’t trigger on scans.', 'Signs PDFs, but'],
  ['Signs PDFs; NOT for scans.', 'Signs PDFs'],
  ['This skill should not be used on scans.', 'This skill'],
  ['Never invoke for scans; use when signing.', 'use when signing.'],
  ['Signs (not for scans) and fills.', 'Signs  and fills.'],
  ['Signs PDFs; for scans use ocr-kit.', 'Signs PDFs'],
  ['Signs PDFs (for tables, see `sheets`) and fills.', 'Signs PDFs  and fills.'],
  ['Signs PDFs. For tables use the sheets skill. For rows, use sheets.', 'Signs PDFs.'],
  ['Signs PDFs. Scans → kit:ocr-kit.', 'Signs PDFs.'],
  ['Use when hooks do not trigger.', 'Use when hooks do not trigger.'],
  ['Use when signing, after ocr-kit has run.', 'Use when signing, after ocr-kit has run.'],
  ['Prints and can use sheets of paper.', 'Prints and can use sheets of paper.'],
])('%j claims %j', (description, claimed) => {
  const claims = claimsOf(description, (name) => ['ocr-kit', 'sheets'].includes(name));
  expect(claims.map((claim) => claim.trim()).join('|')).toBe(claimed);
});

test.each([
  ['a rare word', { x: 'Edits files.', y: 'Edits invoices.', z: 'Lists files.' }, 'invoice file'],
  ['a name', { x: 'Invoices.', invoices: 'Bills.' }, 'invoice'],
  ['a phrase', { x: 'Request pull.', y: 'Pull request.' }, 'pull request'],
  ['part of a word', { x: 'Lints makefiles.', y: 'Lints dockerfiles.' }, 'lint docker'],
  ['a word of a trade', { x: 'Shows.', y: 'Signs.' }, 'show sign'],
])('%s decides', (_, descriptions, request) => {
  expect(order(descriptions, request)[0]).toBe(Object.keys(descriptions)[1]);
});

test('part of a word is no match alone, and a tie goes to the earlier name', () => {
  expect(order({ z: 'Docker.', y: 'Docker.', x: 'Dockerfiles.' }, 'docker')).toEqual(['y', 'z']);
});

test('a placing agrees with the full order', () => {
  const text = fc.subarray(['pdf', 'sign', 'chart', 'cell']).map((words) => words.join(' '));
  const property = fc.property(fc.array(text, { minLength: 1 }), text, (descriptions, request) => {
    const candidates = descriptions.map((description, i) => ({ name: `n${i}`, description }));
    const { matches } = rankerOf(candidates)(request);
    const sorted = bestFirst(matches);
    for (const candidate of candidates) {
      const { rank, bestRival } = placingOf(matches, candidate);
      expect(rank ?? 0).toBe(sorted.findIndex((each) => each.candidate === candidate) + 1);
      expect(bestRival).toBe(sorted.find((each) => each.candidate !== candidate));
    }
  });
  fc.assert(property, { seed: 5, numRuns: runs(100) });
});
