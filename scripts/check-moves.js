// Moves a seeded sample of bundled files and moves them back, on copies of real projects.
// Usage: node scripts/check-moves.js FOLDER [COUNT [SEED]], with one project in each subfolder.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, lint, onCopy, projectsIn, skills, surplus } from './check-support.js';

const [folder, count = '200', seed = '1'] = process.argv.slice(2);
const draw = (text) => createHash('sha256').update(`${seed}:${text}`).digest().readUInt32BE();
const isOrphans = ({ rule }) => rule === 'reference-orphan';
const BETWEEN_PATHS = /([\s`'"()<>[\]=,;:*|]+)/;

const git = (cwd, ...args) =>
  execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });

/** Each file of a skill but its Map, with a new name, a deeper folder, or another at the skill's top. */
function movesIn(project) {
  const files = fs
    .readdirSync(project, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(project, path.join(entry.parentPath, entry.name)));
  const isMap = (file) => path.basename(file) === 'SKILL.md';
  const homes = files.filter(isMap).map((file) => path.dirname(file));
  homes.sort((a, b) => b.length - a.length);
  return files.flatMap((from) => {
    const home = homes.find((each) => from.startsWith(`${each}/`));
    if (!home || isMap(from)) return [];
    const { dir, base } = path.parse(from);
    const places = [`${dir}/moved-${base}`, `${dir}/moved/${base}`, `${home}/moved/${base}`];
    return { project, from, to: places[draw(`to:${from}`) % places.length], rank: draw(from) };
  });
}

/** Orphans are told once for each folder, so the files are counted, and not the findings. */
function countOrphans(findings) {
  const sizes = findings
    .filter(isOrphans)
    .map(({ message }) => Number(/(\d+) files here/.exec(message)?.[1] ?? 1));
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** What a path in a file leads to, from the nearest folder that has it. */
function targetOf(dir, file, spelling) {
  for (let base = path.dirname(file); ; base = path.dirname(base)) {
    const target = path.join(base, spelling);
    if (fs.existsSync(path.join(dir, target.replace(/#.*|\.$/, '')))) return target;
    if (base === '.') return spelling;
  }
}

function leadsAsBefore(dir, file) {
  const [before, after] = [
    git(dir, 'show', `:${file}`),
    fs.readFileSync(path.join(dir, file), 'utf8'),
  ].map((text) => text.split(BETWEEN_PATHS));
  const isSame = (word, at) =>
    word === after[at] || targetOf(dir, file, word) === targetOf(dir, file, after[at]);
  return before.length === after.length && before.every(isSame);
}

function checkMove(dir, { from, to }, before) {
  const there = skills(dir, 'move', from, to);
  if (there.status !== 0) return { faults: [`refused: ${there.stderr.trim()}`] };
  const after = lint(dir);
  const added = surplus(after, before, ({ rule, file }) => rule + (file === to ? from : file));
  const hasMoreOrphans = countOrphans(after) > countOrphans(before);

  const back = skills(dir, 'move', to, from);
  const changes =
    git(dir, 'diff', '--name-status', '--no-renames', '-z').match(/[^\0]+\0[^\0]+/g) ?? [];
  const unrestored = changes
    .map((change) => change.split('\0'))
    .filter(([status, file]) => status !== 'M' || !leadsAsBefore(dir, file));
  return {
    isRespelt: changes.length > 0,
    partsOrphans: after.filter(isOrphans).length > before.filter(isOrphans).length,
    faults: [
      ...added.filter((finding) => hasMoreOrphans || !isOrphans(finding)).map(describe),
      ...(back.status === 0 ? [] : [`refused to move back: ${back.stderr.trim()}`]),
      ...unrestored.map(([, file]) => `not restored: ${file}`),
    ],
  };
}

function checkProject(dir, moves) {
  git(dir, 'init', '-q');
  git(dir, 'add', '--all', '--force');
  const before = lint(dir);
  return moves.map((move) => {
    const result = checkMove(dir, move, before);
    for (const fault of result.faults) console.log(`${move.from} to ${move.to}: ${fault}`);
    git(dir, 'checkout', '-q', '.');
    git(dir, 'clean', '-qfdx');
    return result;
  });
}

const projects = projectsIn(folder);
const sample = projects
  .flatMap(movesIn)
  .sort((a, b) => a.rank - b.rank)
  .slice(0, Number(count));
const results = projects.flatMap((project) => {
  const moves = sample.filter((move) => move.project === project);
  return moves.length > 0 ? onCopy(project, (dir) => checkProject(dir, moves)) : [];
});

const faulty = results.filter(({ faults }) => faults.length > 0).length;
console.log(`Moves: ${results.length}
  that part one folder's orphans into two findings: ${results.filter((each) => each.partsOrphans).length}
  that come back spelt another way: ${results.filter((each) => each.isRespelt).length}
  with faults: ${faulty}`);
process.exitCode = faulty > 0 ? 1 : 0;
