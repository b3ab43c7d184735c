import fc from 'fast-check';

export const SEED = 20_261;

const PREFIXES = [
  '',
  '',
  '',
  '',
  '',
  ' ',
  '  ',
  '   ',
  '    ',
  '\t',
  '- ',
  '* ',
  '1. ',
  '2. ',
  '> ',
  '  - ',
  '>',
  '-',
  '10) ',
];
const LINES = [
  ...[
    '',
    '',
    '',
    '',
    'text',
    'see references/a.md',
    '---',
    '===',
    '***',
    '- - -',
    '| a | b |',
    '\ufeff',
    '\u00a0',
    'a  ',
    'a\\',
  ],
  ...[
    '```',
    '```',
    '````',
    '~~~',
    '```sh',
    '``` a`b',
    '~~~ md',
    '``` ',
    '`open',
    'close`',
    '`scripts/x.py`',
  ],
  ...[
    '# One',
    '## Two',
    '## Two',
    '### `a` b_c',
    '#',
    '#no',
    '## _Em_ &amp; [x](h.md) ##',
    '## ` a ` b',
    '####### seven',
    '## Q & A: 1!',
    '## a ',
    '## &amp; b',
  ],
  ...[
    '[a](a.md)',
    '[b](<b c.md> "t")',
    '![i](i.png#x)',
    '[open',
    'close](c.md)',
    '[u](https://a.example)',
    '[e](a\\_b.md)',
    '[p](a(1).md)',
    '[n](',
    'n.md)',
    '[]()',
    '\\[no](no.md)',
  ],
  ...[
    '<div>',
    '</div>',
    '<example>',
    '</example>',
    '<b>x</b>',
    '<!--',
    '-->',
    '<!-- c -->',
    '<pre>',
    '</pre>',
    '<script>',
    '</script>',
    '<?',
    '?>',
    '<!X',
    '<![CDATA[',
    ']]>',
  ],
  ...['<a href="h.md" id="here">', '<img', 'src="s.png">'],
];
const DEFINITIONS = [
  '[r]: r.md',
  '[r]',
  '[t][r]',
  '[Step 1]: [Description]',
  'label]: m.md',
  'list[str]: x',
];

function markdownFrom(lines: string[]) {
  const line = fc
    .tuple(fc.constantFrom(...PREFIXES), fc.constantFrom(...lines))
    .map((parts) => parts.join(''));
  return fc
    .tuple(
      fc.array(line, { maxLength: 16, size: 'max' }),
      fc.constantFrom('\n', '\n', '\n', '\r\n', '\r'),
      fc.boolean(),
    )
    .map(([all, ending, isEnded]) => all.join(ending) + (isEnded ? ending : ''));
}

/** Short documents that are dense in all that makes block structure hard. One definition stops the scan, so most have none. */
export const awkwardMarkdown = fc.oneof(
  { weight: 5, arbitrary: markdownFrom(LINES) },
  { weight: 1, arbitrary: markdownFrom([...LINES, ...DEFINITIONS, ...DEFINITIONS]) },
);
