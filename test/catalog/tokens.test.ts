import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tokenCounter, TOKENIZERS } from '../../src/catalog/tokens.js';
import { referenceCount } from '../commands/cost/support.js';
import { runs } from '../support/property.js';
import { TOP } from '../support/repository.js';

const AWKWARD = {
  nothing: '',
  'special tokens': '<|endoftext|> <|im_start|>user<|im_end|> <|fim_prefix|><|endofprompt|>',
  scripts: 'Résumé, Re\u0301sume\u0301, 表計算を開く, 한국어, مرحبا, नमस्ते, สวัสดี',
  emoji: '😀 👩‍👩‍👧‍👦 🇳🇴 ✅',
  'half a surrogate pair': 'a \ud83d b',
  contractions: "I'LL say it's what they'd've DON'T",
  'white space': ' \t\n\n   a\u00a0\u2003b \r c   \n',
  'a long word': `see ${'ab'.repeat(700)} there`,
  'a long number': '1234567'.repeat(500),
  'a long rule': `|${'-'.repeat(1500)}|`,
  'long padding': `a${' '.repeat(1500)}b`,
  'Chinese with no stop': '表计算文件'.repeat(220),
  base64: Buffer.from(Array.from({ length: 3000 }, (_, i) => (i * i) % 251)).toString('base64'),
};

/** What the patterns treat differently, inside ASCII and outside it. */
const FRAGMENTS = [
  ...['the', 'Skill', 'HTTP', 'camelCase', 'zqx', '7', '2024', "'", "'s", "'LL", "'Ve", "'r"],
  ...[' ', '  ', '\n', '\r', '\t', '\v', '\f', '/', '.', '```', '--', '\0', '\x1f', '\x7f'],
  ...['é', 'É', 'ǅ', '\u0301', '表', '٣', '²', '—', '’', '😀', '𝐀', '\ud83d', '\u00a0', '\u2028'],
];
const anyText = fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 30, size: 'max' });

describe.each(TOKENIZERS)('%s', (name) => {
  const count = tokenCounter(name);

  test.each(Object.entries(AWKWARD))('agrees with js-tiktoken on %s', (_, text) => {
    expect(count(text)).toBe(referenceCount(text, name));
  });

  test('agrees with js-tiktoken on all Markdown in the fixtures and docs', () => {
    const files = fs
      .readdirSync(TOP)
      .filter((dir) => ['fixtures', 'docs'].includes(dir))
      .flatMap((dir) =>
        fs.readdirSync(path.join(TOP, dir), { recursive: true, withFileTypes: true }),
      )
      .filter((entry) => entry.isFile() && entry.name.endsWith('.md'))
      .map((entry) => path.join(entry.parentPath, entry.name));
    expect(files.length).toBeGreaterThan(0);
    for (const file of files) {
      const text = fs.readFileSync(file, 'utf8');
      expect(count(text), file).toBe(referenceCount(text.replaceAll('\r\n', '\n'), name));
    }
  });

  test.each([
    ['mixed fragments', anyText],
    ['ASCII', fc.string({ unit: 'binary-ascii', maxLength: 60, size: 'max' })],
    ['words that repeat their pairs', fc.stringMatching(/^[abn]{1,60}$/, { size: 'max' })],
  ])('agrees with js-tiktoken on generated %s', (_, texts) => {
    fc.assert(
      fc.property(texts, (text) => {
        expect(count(text)).toBe(referenceCount(text.replaceAll('\r\n', '\n'), name));
      }),
      { seed: 17, numRuns: runs(500) },
    );
  });

  test('counts a CRLF checkout as it counts an LF one', () => {
    expect(count('a \r\n\r\n\r\n  b:\r\n')).toBe(referenceCount('a \n\n\n  b:\n', name));
  });

  test('counts a word as long as the largest file', () => {
    expect(count('a'.repeat(2 ** 20))).toBe(referenceCount('a'.repeat(64), name) * 2 ** 14);
  });
});
