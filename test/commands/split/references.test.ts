import { describe, expect, test } from 'vitest';
import { config, map, problems } from '../../support/memory.js';
import { demo, MAP, REFERENCES, split } from './support.js';

const around = {
  'skills/demo/scripts/a.sh': '',
  'skills/demo/my file.md': '# Top\n',
  'skills/demo/twin.md': 'x\n',
  [`${REFERENCES}/twin.md`]: 'y\n',
  [`${REFERENCES}/old.md`]: 'x\n',
  'skills/other/SKILL.md': map('other'),
  '.gitignore': 'build/\n',
};

describe('in moved text', () => {
  const moved = (text: string) =>
    split({ ...demo('## Kept', '## A', 'Text.', text), ...around }, 'A').pages[0].slice(
      '## A\n\nText.\n\n'.length,
      -1,
    );

  test.each([
    ['[x](scripts/a.sh "Title")', '[x](../scripts/a.sh "Title")'],
    ['[![x](./scripts/a.sh)](scripts/)', '[![x](../scripts/a.sh)](../scripts/)'],
    [
      '[x](<my file.md#top>) [y](my%20file.md?raw)',
      '[x](<../my file.md#top>) [y](../my%20file.md?raw)',
    ],
    ['[x](references/old.md) [y](./references/)', '[x](old.md) [y](./)'],
    ['[x](../other/SKILL.md) [y](SKILL.md)', '[x](../../other/SKILL.md) [y](../SKILL.md)'],
    ['[x](build/out.html) [y](Scripts/a.sh)', '[x](../build/out.html) [y](../Scripts/a.sh)'],
    [
      '<a href="#kept"><img src="scripts/a.sh"></a>',
      '<a href="../SKILL.md#kept"><img src="../scripts/a.sh"></a>',
    ],
    [
      'See `./scripts/a.sh`, ../other/SKILL.md and `../other/`.',
      'See `../scripts/a.sh`, ../../other/SKILL.md and `../../other/`.',
    ],
    ['Read `./references/old.md` and `twin.md`.', 'Read `./old.md` and `../twin.md`.'],
  ])('%s is rewritten', (before, after) => {
    expect(moved(before)).toBe(after);
  });

  test.each([
    '[x](https://example.com/a.md) [y](/docs/a) [z](mailto:a@example.com) [t](url) [v]({baseDir}/scripts/a.sh)',
    'Run `scripts/a.sh`, read `references/old.md`, and edit `./src/app.ts`.',
    'Run `sh ./scripts/a.sh`.\n\n```sh\n./scripts/a.sh # [x](scripts/a.sh)\n```',
    '`[x](scripts/a.sh)` and [here](#a)',
  ])('%s stays', (text) => {
    expect(moved(text)).toBe(text);
  });

  test('a link in the heading works in both files', () => {
    const { map, pages } = split({ ...demo('## [A](scripts/a.sh)', 'Text.'), ...around }, 'A');
    expect(map).toContain('## [A](scripts/a.sh)');
    expect(pages[0]).toContain('## [A](../scripts/a.sh)');
  });

  test('`references/x.md` is rewritten where pointers are read from their file', () => {
    const strict = config({ rules: { 'path-dangling': ['error', { pointers: ['relative'] }] } });
    const { pages, files } = split(
      {
        ...demo('## A', 'Go.', 'Read `references/old.md`.'),
        [`${REFERENCES}/old.md`]: 'x',
        ...strict,
      },
      'A',
    );
    expect(pages[0]).toContain('Read `./old.md`.');
    expect(problems(files)).toEqual([]);
  });
});

describe('anchors', () => {
  test('follow their headings, whose numbers shift', () => {
    const links = '[a](#a) [1](#notes) [2](#notes-1) [3](#notes-2)';
    const { map, pages, files } = split(
      demo(links, '## A', links, '### Notes', '## B', links, '### Notes', '## Notes'),
      'A',
      'B',
    );
    expect(map).toContain(
      '[a](#a) [1](references/a.md#notes) [2](references/b.md#notes) [3](#notes)',
    );
    expect(pages[0]).toContain('[a](#a) [1](#notes) [2](b.md#notes) [3](../SKILL.md#notes)');
    expect(pages[1]).toContain('[a](a.md#a) [1](a.md#notes) [2](#notes) [3](../SKILL.md#notes)');
    expect(problems(files)).toEqual([]);
  });

  test('HTML ids, custom ids and encoded fragments count', () => {
    const { map } = split(
      demo(
        '[1](#x) [2](#y) [3](#caf%C3%A9) [4](#z)',
        '## A',
        '<a id="x"></a>Text.',
        '### Y {#y}',
        '> ### Café',
        '<a name="z"></a>\n## B',
      ),
      'A',
    );
    expect(map).toContain(
      '[1](references/a.md#x) [2](references/a.md#y) [3](references/a.md#caf%C3%A9) [4](#z)',
    );
    expect(map).toContain('<a name="z"></a>\n## B');
  });

  test('an HTML id counts in any case of its attribute, as it does for lint', () => {
    const { map } = split(demo('[1](#x) [2](#X)', '## A', '<a NAME="x"></a>Text.'), 'A');
    expect(map).toContain('[1](references/a.md#x) [2](#X)');
  });

  test('links from the Atlas, other skills and other pages follow', () => {
    const { files } = split(
      {
        ...demo('Read `references/old.md`.', '## A', '### Deep', 'Text.'),
        '.claude/skills/demo': '-> ../../skills/demo',
        [`${REFERENCES}/old.md`]: '[x](../SKILL.md#deep) [y](../SKILL.md#a) [z](#deep)\n\n# Deep\n',
        'skills/other/SKILL.md': map('other', {
          body: '[x][d] [own](SKILL.md#deep)\n\n# Deep\n\n[d]: ../demo/SKILL.md#deep',
        }),
        'AGENTS.md': 'Read `.claude/skills/demo/SKILL.md#deep`.\r\n',
        'docs/guide.md': '[x](../skills/demo/SKILL.md#deep)',
      },
      'A',
    );
    expect(files[`${REFERENCES}/old.md`]).toContain('[x](a.md#deep) [y](../SKILL.md#a) [z](#deep)');
    expect(files['skills/other/SKILL.md']).toContain(
      '[own](SKILL.md#deep)\n\n# Deep\n\n[d]: ../demo/references/a.md#deep',
    );
    expect(files['AGENTS.md']).toBe('Read `.claude/skills/demo/references/a.md#deep`.\r\n');
    expect(files['docs/guide.md']).toBe('[x](../skills/demo/references/a.md#deep)');
    expect(problems(files)).toEqual([]);
  });

  test('so do § citations', () => {
    const before = {
      ...demo(
        '## 1.1 Plan',
        'Then (§2.1), not RFC 9110 §2.1. Read `references/old.md`.',
        '## 2 Ship',
        '### 2.1 Push',
        'First (§1.1).',
      ),
      [`${REFERENCES}/old.md`]: 'See `../SKILL.md` §2.1 and [§2.1](../SKILL.md).\n',
      ...config({ rules: { 'reference-section': 'error' } }),
    };
    const { map, pages, files } = split(before, '2 Ship');
    expect(map).toContain('Then (`references/2-ship.md` §2.1), not RFC 9110 §2.1.');
    expect(pages[0]).toContain('First (`../SKILL.md` §1.1).');
    expect(files[`${REFERENCES}/old.md`]).toBe('See `2-ship.md` §2.1 and [§2.1](2-ship.md).\n');
    expect(problems(files)).toEqual([]);
  });
});

describe('definitions', () => {
  test('are copied to the side that uses them', () => {
    const { map, pages } = split(
      {
        ...demo(
          '[Web] [run]',
          '[run]: scripts/a.sh',
          '## A',
          '[x][RUN]',
          '[web]: https://example.com "Site"',
          '## B',
        ),
        ...around,
      },
      'A',
    );
    expect(map).toContain('[run]: scripts/a.sh\n');
    expect(map).toContain('.\n\n[web]: https://example.com "Site"\n\n## B');
    expect(pages).toEqual([
      '## A\n\n[x][RUN]\n\n[web]: https://example.com "Site"\n\n[run]: ../scripts/a.sh\n',
    ]);
  });

  test.each([
    ['a later one of the label', '[x]\n\n[x]: https://example.com/2'],
    ['a fence that is never closed', '[x]\n\n```\ncode'],
  ])('stand above %s', (_, body) => {
    const { pages } = split(demo('[x]: https://example.com/1', '## A', body), 'A');
    expect(pages).toEqual([`[x]: https://example.com/1\n\n## A\n\n${body}\n`]);
  });

  test('include footnotes', () => {
    const { pages } = split(
      demo('## A', 'Fact.[^1]', '## B', '[^1]: From the manual,\n    page 2.\n[^2]: Unused.'),
      'A',
    );
    expect(pages).toEqual(['## A\n\nFact.[^1]\n\n[^1]: From the manual,\n    page 2.\n']);
  });
});

describe('suppressions', () => {
  const dead = '[x](references/gone.md)';
  const off = '<!-- skills-disable link-dangling -->';

  test.each([
    ['above, for both', [off, dead, '## A', dead, '## B', 'x']],
    ['above, only for moved text', [off, '## A', dead, '## B', 'x']],
    ['above, not for moved text', [off, dead, '## A', 'x', '## B', 'x']],
    ['inside, for later text', ['## A', off, 'x', '## B', dead, '## C', dead]],
    ['for any rule', ['<!-- skills-disable -->', '## A', dead, '## B', 'x']],
    [
      'for two rules that part',
      [
        '<!-- skills-disable link-anchor, link-dangling -- drafts -->',
        '[y](#no)',
        '## A',
        dead,
        '## B',
        'x',
      ],
    ],
    [
      'for the next line',
      ['## A', `<!-- skills-disable-next-line link-dangling -->\n${dead}`, '## B', 'x'],
    ],
    [
      'for the next heading',
      ['## A', 'x', '## B', 'x', '<!-- skills-disable-next-line link-dangling -->', `## C ${dead}`],
    ],
    [
      'for a moved heading',
      [
        '<!-- skills-disable-next-line link-dangling -->',
        '## A[](references/gone.md)',
        'x',
        '## B',
        'x',
      ],
    ],
  ])('%s', (_, blocks) => {
    expect(problems(demo(...blocks))).toEqual([]);
    expect(problems(split(demo(...blocks), 'A', 'B').files)).toEqual([]);
  });

  test('one in the frontmatter is copied as HTML', () => {
    const text = demo(dead, '## A', dead)[MAP].replace('\n', '\n# skills-disable link-dangling\n');
    expect(split({ [MAP]: text }, 'A').pages).toEqual([`${off}\n\n## A\n\n${dead}\n`]);
  });
});
