// What a move rewrites, what it leaves, and the check that stands between any plan and the disk.
import path from 'node:path';
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import { Draft } from '../../src/files/draft.js';
import { replace } from '../../src/model/index.js';
import { openProject } from '../../src/project/project.js';
import { refuseBrokenReferences } from '../../src/upkeep/check-draft.js';
import { planMoves } from '../../src/upkeep/plan-moves.js';
import { type Files, filesIn, map, treeOf } from '../support/memory.js';
import { runs } from '../support/property.js';
import { repository, scratchFolder } from '../support/repository.js';

const DIR = 'skills/pdf';
const MAP = `${DIR}/SKILL.md`;

function projectOf(files: Files) {
  const cwd = scratchFolder();
  return openProject({ cwd }).withTree(treeOf(files), []);
}

function moved(files: Files, from: string, to: string) {
  const project = projectOf(files);
  const { draft, leftovers } = planMoves(project, new Map([[from, to]]));
  refuseBrokenReferences(project, draft);
  return { after: filesIn(draft.tree), listed: leftovers.map(({ file }) => file) };
}

/** Where each link of a page leads, by CommonMark and URL rules alone. */
function targetsIn(file: string, text: string) {
  const urlsIn = (node): string[] => [node.url ?? [], (node.children ?? []).flatMap(urlsIn)].flat();
  return urlsIn(fromMarkdown(text)).map((url) =>
    path.posix.join(path.posix.dirname(file), decodeURIComponent(url.replace(/[#?].*/, ''))),
  );
}

test('whatever the names, every link still reaches its file after a move', () => {
  const pieces = fc.constantFrom(..."ab é文([])#%&'+@", '%20', ' 2');
  const name = fc
    .array(pieces, { minLength: 1, maxLength: 5 })
    .map((parts) => parts.join('').trim() || 'x');
  const place = fc.tuple(fc.constantFrom('', 'references/', '../b/'), fc.option(name), name);
  const pathOf = ([lead, folder, file]) => path.posix.join(DIR, lead, folder ?? '', `${file}.md`);
  const href = (from: string, to: string) =>
    `./${path.posix.relative(path.posix.dirname(from), to)}`.replace(
      /[ #%&'()]/g,
      (character) => `%${character.charCodeAt(0).toString(16)}`,
    );
  const page = (from: string, to: string) =>
    `[a](${href(from, to)}#top) ![b](<${href(from, to)}> "t") [c][d]\n\n[d]: ${href(from, to)}\n`;

  fc.assert(
    fc.property(place.map(pathOf), place.map(pathOf), (from, to) => {
      fc.pre(from !== to);
      const files = {
        [MAP]: map('pdf', { body: page(MAP, from) }),
        'skills/b/SKILL.md': map('b'),
        'README.md': page('README.md', from),
        [from]: `# Top\n\n${page(from, MAP)}`,
      };
      const { after } = moved(files, from, to);
      expect(targetsIn(MAP, after[MAP])).toEqual([to, to, to]);
      expect(targetsIn('README.md', after['README.md'])).toEqual([to, to, to]);
      expect(targetsIn(to, after[to])).toEqual([MAP, MAP, MAP]);
    }),
    { seed: 23, numRuns: runs(60) },
  );
});

describe('moving `data/rows.json` to `assets/table.json`', () => {
  const outcome = (file: string, text: string, to = 'assets/table.json') => {
    const at = `${DIR}/${file}`;
    const files = { [MAP]: map('pdf'), [`${DIR}/data/rows.json`]: '[]', [at]: text };
    const { after, listed } = moved(files, `${DIR}/data/rows.json`, `${DIR}/${to}`);
    return [after[at], listed.includes(at)];
  };

  test.each([
    ['a.md', 'Read `§`, or ${CLAUDE_SKILL_DIR}/§.'],
    ['a.md', '---\nallowed-tools: Bash(cat §:*)\n---\n'],
    ['a.md', '[§](§)'],
    ['scripts/a.py', 'open("§"); open(\'../§\')'],
    ['scripts/a.sh', 'jq . § >out; cat "$SKILL_DIR/§"'],
  ])('rewrites %s: %j', (file, text) => {
    expect(outcome(file, text.replaceAll('§', 'data/rows.json'))).toEqual([
      text.replaceAll('§', 'assets/table.json'),
      false,
    ]);
  });

  test.each([
    ['a.md', 'Read `rows.json`.'],
    ['a.md', '```sh\ncat "$OUT/data/rows.json" ~/data/rows.json\n```'],
    ['a.md', '```sh\nmkdir -p data/\ncp x data/rows.json\n```'],
    ['a.md', '[data/rows.json](https://example.com/a)'],
    ['scripts/a.js', 'const share = data/rows.json();'],
    ['scripts/a.py', 'open(f"{base_dir}/data/rows.json")'],
    ['scripts/a.py', 'print("Wrote data/rows.json for you")'],
    ['scripts/a.sh', 'cat "$1"/data/rows.json'],
  ])('lists and leaves %s: %j', (file, text) => {
    expect(outcome(file, text)).toEqual([text, true]);
  });

  test.each([
    ['a.md', 'Read data/rows.json.', 'my rows.json'],
    ['a.sh', 'cat data/rows.json', 'rows(1).json'],
    ['a.py', "open('data/rows.json')", "it's.json"],
  ])('refuses a name that %s could not hold in %j', (file, text, to) => {
    expect(() => outcome(file, text, to)).toThrow(`would break the path at ${DIR}/${file}:1`);
  });
});

test('a folder that the agent is told to make stays in the text', () => {
  const text = map('pdf', { body: 'Create `out/reports` first.' });
  const files = { [MAP]: text, [`${DIR}/out/reports/a.txt`]: '' };
  const { after, listed } = moved(files, `${DIR}/out`, `${DIR}/samples`);
  expect([after[MAP], listed]).toEqual([text, [MAP]]);
});

test('text that names nothing which moves stays as it is', () => {
  const text = "`import a from '@/lib'`, @lib, `docs//a.md`, `./docs/./a.md` and `skills/pdf/x`.\n";
  const files = { [MAP]: map('pdf'), 'lib/a.ts': '', 'docs/a.md': '', 'README.md': text };
  expect(moved(files, DIR, 'skills/kit/pdf').after['README.md']).toBe(
    text.replace('skills/pdf', 'skills/kit/pdf'),
  );
  expect(moved(files, 'lib', 'shared').after['README.md']).toBe(text);
});

test('an `@` import of a file follows it', () => {
  const files = { [MAP]: map('pdf'), 'style.md': '', 'CLAUDE.md': '@style.md\n' };
  expect(moved(files, 'style.md', 'docs/style.md').after['CLAUDE.md']).toBe('@docs/style.md\n');
});

test("a script's relative import stays relative", () => {
  const script = (lead: string) => `import a from '${lead}/lib/a.js';\n`;
  const files = { [MAP]: map('pdf'), [`${DIR}/lib/a.js`]: '', [`${DIR}/bin/b.js`]: script('..') };
  expect(moved(files, `${DIR}/bin/b.js`, `${DIR}/b.js`).after[`${DIR}/b.js`]).toBe(script('.'));
});

test('a bare name is listed even if its file keeps that name', () => {
  const files = { [MAP]: map('pdf', { body: 'Read `a.md`.' }), [`${DIR}/references/a.md`]: '' };
  expect(moved(files, `${DIR}/references/a.md`, `${DIR}/references/b/a.md`).listed).toEqual([MAP]);
});

test("a published skill's path from the top is its user's, and a project skill's is ours", () => {
  const skill = (name: string) => map('pdf', { body: `Read \`docs/${name}.md\`.` });
  const own = '.claude/skills/pdf/SKILL.md';
  const files = { [MAP]: skill('a'), [own]: skill('a'), 'docs/a.md': '' };
  const { after } = moved(files, 'docs/a.md', 'docs/b.md');
  expect([after[MAP], after[own]]).toEqual([skill('a'), skill('b')]);
});

describe('the check before writing', () => {
  const text = map('pdf', { body: '[a](a.md) and `docs/b.md`' });
  const files = { [MAP]: text, [`${DIR}/a.md`]: '', [`${DIR}/docs/b.md`]: '' };
  const swap = (old: string, now: string) =>
    replace({ file: MAP, start: text.indexOf(old), end: text.indexOf(old) + old.length }, now);

  test.each([
    ['a link that stops being one', [swap('a.md', 'a .md')]],
    ['a link to another file', [swap('a.md', 'docs/b.md')]],
    ['a path that is left behind', [{ kind: 'move', file: `${DIR}/docs`, to: `${DIR}/more` }]],
  ])('refuses %s', (_, edits) => {
    const project = projectOf(files);
    expect(() => refuseBrokenReferences(project, new Draft(project.tree).apply(edits))).toThrow(
      /SKILL\.md:5 would no longer reach/,
    );
  });

  test('`--fix` takes links along when it renames `skill.md`', async () => {
    const page = (name: string) => `[a](${DIR}/${name}) \`${DIR}/${name}\`\n`;
    const repo = repository({ [`${DIR}/skill.md`]: map('pdf'), 'README.md': page('skill.md') });
    expect((await repo.run(['lint', '--fix'])).stderr).toBe('');
    expect(repo.read('README.md')).toBe(page('SKILL.md'));
  });
});

test("rename keeps a skill's own requests its own", async () => {
  const rows = (name: string) => `- query: merge pdf files\n  expected_skill: ${name}\n`;
  const repo = repository({ [MAP]: map('pdf'), [`${DIR}/evals/triggers.yaml`]: rows('pdf') });
  await repo.run(['rename', 'pdf', 'kit']);
  expect(repo.read('skills/kit/evals/triggers.yaml')).toBe(rows('kit'));
});

test('a skill that moves keeps its links to generated files, and a `../../` that is only a sample', () => {
  const skill = (up: string) =>
    map('pdf', { body: `[a](${up}/out/a.md) Beware of ../../ in input.` });
  const files = { [MAP]: skill('../..'), '.gitignore': 'out/\n' };
  expect(moved(files, DIR, 'skills/office/pdf').after['skills/office/pdf/SKILL.md']).toBe(
    skill('../../..'),
  );
});

test.each(['rename pdf kit', 'move pdf .claude/skills'])(
  '`%s` lists the entry in a lock file',
  async (command) => {
    const repo = repository({
      '.agents/skills/pdf/SKILL.md': map('pdf'),
      'agents.lock': 'version = 1\n[skills.pdf]\nsource = "acme/kit"\n',
    });
    const { stdout, stderr } = await repo.run(command.split(' '));
    expect(stdout).toContain('agents.lock:2');
    expect(stderr).toContain('an update will undo');
  },
);
