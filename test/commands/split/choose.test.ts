import { describe, expect, test } from 'vitest';
import { config, map, problems } from '../../support/memory.js';
import { demo, MAP, prose, split, table } from './support.js';

const budget = (options: object) => config({ rules: { 'map-budget': ['warning', options] } });
const inClaude = (...blocks: string[]) => ({
  '.claude/skills/demo/SKILL.md': demo(...blocks)[MAP],
});

describe('with no section given', () => {
  test('a lean Map is left alone', () => {
    const before = demo('## Steps', prose(100));
    expect(split(before)).toMatchObject({ files: before, moved: [], notes: [] });
  });

  test('look-up material moves even from a Map within budget', () => {
    expect(split(demo('## Steps', prose(200), '## Codes', table(150))).moved).toEqual(['Codes']);
  });

  test('then the largest go, and no more than it takes', () => {
    const { moved, files } = split(
      demo(
        '## A',
        prose(150, 'A'),
        '## B',
        prose(250, 'B'),
        '## C',
        prose(300, 'C'),
        '## D',
        prose(200, 'D'),
      ),
    );
    expect(moved).toEqual(['B', 'C']);
    expect(problems(files)).toEqual([]);
    expect(split(files).moved).toEqual([]);
  });

  test('size is in the unit that is over', () => {
    const body = demo('## Wide', 'word '.repeat(600), '## Tall', prose(40));
    expect(split({ ...body, ...budget({ lines: 30 }) }).moved).toEqual(['Tall']);
    expect(split({ ...body, ...budget({ bytes: 3000 }) }).moved).toEqual(['Wide']);
    expect(split({ ...body, ...budget({ tokens: 600 }) }).moved).toEqual(['Wide']);
  });

  test('overrides and comments are obeyed', () => {
    const overrides = [{ files: ['skills/demo/**'], rules: { 'map-budget': 'off' } }];
    expect(split({ ...demo('Go.', '## A', prose(600)), ...config({ overrides }) }).moved).toEqual(
      [],
    );
    expect(split(demo('<!-- skills-disable map-budget -->', '## A', prose(600))).moved).toEqual([]);
    expect(
      split(demo('<!-- skills-disable-next-line map-holds-atlas -->\n## A', table(150))).moved,
    ).toEqual([]);
  });

  test('a section that is nearly the whole Map gives up its subsections', () => {
    const { moved } = split(
      demo(
        '# Demo',
        '## Guide',
        'Go.',
        '### A',
        prose(300),
        '### B',
        prose(250),
        '## End',
        'Stop.',
      ),
    );
    expect(moved).toEqual(['A']);
  });

  test('it goes whole if its subsections are not enough', () => {
    const { moved } = split(
      demo('Go.', '## Guide', prose(600), '### A', prose(20), '### B', prose(20)),
    );
    expect(moved).toEqual(['Guide']);
  });

  test('a Map is not swapped for one pointer', () => {
    const { moved, notes } = split(demo('# Demo', '## Guide', prose(600)));
    expect(moved).toEqual([]);
    expect(notes).toEqual([expect.stringContaining('`Guide` is the whole Map')]);
  });

  test('a Map that cannot fit loses only its large sections', () => {
    const { moved, notes } = split(demo(prose(600), '## Small', prose(20), '## Large', prose(200)));
    expect(moved).toEqual(['Large']);
    expect(notes).toEqual([expect.stringContaining('cannot make the Map fit')]);
  });

  test('a list of pointers stays', () => {
    const index = prose(60).replace(/^.*$/gm, '- $& Read [it](guide.md).');
    const files = { ...demo('## Index', index, '## A', prose(30)), 'skills/demo/guide.md': 'x\n' };
    expect(split({ ...files, ...budget({ lines: 80 }) }).moved).toEqual(['A']);
  });

  test('level-1 sections after the title can move', () => {
    expect(split(demo('# Demo', prose(320), '# Part', prose(300))).moved).toEqual(['Part']);
  });
});

describe('text that the harness substitutes or runs', () => {
  test.each(['$ARGUMENTS', '$1', '${CLAUDE_SKILL_DIR}', '!`git status`'])(
    '%s pins its section',
    (text) => {
      expect(() => split(inClaude('## Run', `Use ${text} now.`), 'Run')).toThrow(
        `\`${text}\` on line 7`,
      );
    },
  );

  test.each(['$25', '\\$1', '$HOME'])('%s does not', (text) => {
    expect(split(inClaude('## Run', `Use ${text} now.`), 'Run').moved).toEqual(['Run']);
  });

  test("a mirror's harness counts too", () => {
    const files = demo('## Run', 'Use $ARGUMENTS.');
    expect(split(files, 'Run').moved).toEqual(['Run']);
    expect(() => split({ ...files, '.claude/skills/demo': '-> ../../skills/demo' }, 'Run')).toThrow(
      '$ARGUMENTS',
    );
  });

  test('other subsections still move, and the reason is given', () => {
    const { moved, notes } = split(
      inClaude('## Reference', 'For $ARGUMENTS.', '### Codes', table(150)),
    );
    expect(moved).toEqual(['Codes']);
    expect(notes).toEqual([expect.stringContaining('`Reference` has to stay')]);
  });
});

describe('--section', () => {
  const files = demo(
    '## The `run` Command',
    'a',
    '### Notes',
    'b',
    '## Notes',
    'c',
    '## Same',
    'd',
    '## Same',
    'e',
    '## Empty',
  );

  test.each(['The run Command', 'the `run` command', '## The run Command', '#the-run-command'])(
    'finds %s',
    (heading) => {
      expect(split(files, heading).moved).toEqual(['The run Command']);
    },
  );

  test('takes the outermost of equal headings, or asks for an anchor', () => {
    expect(split(files, 'Notes').pages).toEqual(['## Notes\n\nc\n']);
    expect(() => split(files, 'Same')).toThrow('`--section "#same"` or `--section "#same-1"`');
    expect(split(files, '#same-1').pages).toEqual(['## Same\n\ne\n']);
  });

  test('a subsection goes with its section', () => {
    expect(split(files, '#notes', 'The run Command', '#notes').moved).toEqual(['The run Command']);
  });

  test('suggests the nearest heading', () => {
    expect(() => split(files, 'Nots')).toThrow('no section headed `Nots`. The nearest are `Notes`');
  });

  test('an empty or already moved section stays, and one line with a link does not', () => {
    expect(split(files, 'Empty').moved).toEqual([]);
    expect(split(split(files, 'Notes').files, 'Notes').moved).toEqual([]);
    expect(
      split({ ...demo('## A', 'Run [it](a.sh).'), 'skills/demo/a.sh': '' }, 'A').moved,
    ).toEqual(['A']);
  });
});

test('a flat skill and a linked Map are refused, with what to do', () => {
  const text = map('demo', { body: '## A\n\nText.' });
  expect(() => split({ '.visvoai/skills/demo.md': text }, 'A')).toThrow(
    'Move it to `.visvoai/skills/demo/SKILL.md`',
  );
  expect(() => split({ 'agents/demo.md': text, [MAP]: '-> ../../agents/demo.md' }, 'A')).toThrow(
    'is a link to',
  );
});
