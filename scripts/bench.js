// Times `skills` against skill-check, turn about, and prints the ratios.
// usage: npm run bench [-- FOLDER] [--runs N]     FOLDER holds skills; without it a library is generated.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installTable } from './bench-install.js';
import { generateLibrary } from './generate-library.js';

const top = path.resolve(import.meta.dirname, '..');
const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '7' } },
  allowPositionals: true,
});
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillsrc-bench-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

const PEAK_REPORTER = path.join(scratch, 'peak.cjs');
fs.writeFileSync(
  PEAK_REPORTER,
  "process.on('exit', () => require('fs').writeSync(3, String(process.resourceUsage().maxRSS)));",
);

function git(cwd, ...args) {
  execFileSync(
    'git',
    ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', ...args],
    { cwd, stdio: 'ignore' },
  );
}

function project(name, fill) {
  const dir = path.join(scratch, name);
  fs.mkdirSync(dir);
  fill(path.join(dir, 'skills'));
  git(dir, 'init', '-q');
  return dir;
}

const copy = (from, to) => fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true });
const many = project('many', (root) =>
  positionals[0] ? copy(positionals[0], root) : generateLibrary(root, 419),
);
const names = fs
  .readdirSync(path.join(many, 'skills'))
  .filter((name) => fs.existsSync(path.join(many, 'skills', name, 'SKILL.md')))
  .sort();
if (names.length === 0) throw new Error('The folder has no skill directly in it.');
const sizeOf = (name) => fs.statSync(path.join(many, 'skills', name, 'SKILL.md')).size;
const typical = names.toSorted((a, b) => sizeOf(a) - sizeOf(b))[names.length >> 1];

const one = project('one', (root) =>
  copy(path.join(many, 'skills', typical), path.join(root, typical)),
);
// One root with ten times the skills, so that rules which compare skills are put to the test.
const tenfold = project('tenfold', (root) => {
  for (let round = 0; round < 10; round++) {
    for (const name of names) {
      const renamed = `${name.slice(0, 60)}-${round}`;
      copy(path.join(many, 'skills', name), path.join(root, renamed));
      const map = path.join(root, renamed, 'SKILL.md');
      fs.writeFileSync(map, fs.readFileSync(map, 'utf8').replace(/^name:.*/m, `name: ${renamed}`));
    }
  }
});
const changed = `skills/${typical}/SKILL.md`;
git(many, 'add', '-A');
git(many, 'commit', '-qm', 'Start');
fs.appendFileSync(path.join(many, changed), '\nOne more line.\n');
git(many, 'add', '-A');

const ours = (cwd, ...args) => ({
  cwd,
  args: [path.join(top, 'bin/skills.js'), ...args, '--format', 'json'],
});
const peerBin = fs.realpathSync(path.join(top, 'node_modules/.bin/skill-check'));
const peer = (cwd) => ({
  cwd,
  args: [peerBin, 'check', 'skills', '--no-security-scan', '--no-installs', '--format', 'json'],
});
const jobs = {
  peerMany: peer(many),
  lintMany: ours(many, 'lint'),
  peerOne: peer(one),
  lintOne: ours(one, 'lint'),
  oneFile: ours(many, 'lint', changed),
  staged: ours(many, 'lint', '--staged'),
  cost: ours(many, 'cost'),
  tenfold: ours(tenfold, 'lint'),
};

function measure({ cwd, args }) {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--require', PEAK_REPORTER, ...args], {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  // A crash also exits with 1, and would look fast.
  if ((status !== 0 && status !== 1) || output[2].length > 0)
    throw new Error(`${args.join(' ')} failed: ${output[2]}`);
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: (Number(output[3]) * 1024) / 1e6,
  };
}

// The first round warms the file cache, and is not counted.
const rounds = Array.from({ length: Number(values.runs) + 1 }, () =>
  Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, measure(job)])),
).slice(1);
const seconds = (name) =>
  rounds.map((round) => round[name].seconds).sort((a, b) => a - b)[rounds.length >> 1];
const peak = (name) => Math.max(...rounds.map((round) => round[name].megabytes));

const rows = [
  [`lint, ${names.length} skills`, 'lintMany', 'peerMany', 2],
  ['lint, one skill', 'lintOne', 'peerOne', 1.2],
  ['lint, one changed file', 'oneFile', 'peerMany', 1],
  ['lint --staged', 'staged', 'peerMany', 1],
  ['cost', 'cost', 'peerMany', 5],
  [`lint, ${names.length * 10} skills`, 'tenfold', 'lintMany', 11],
];
console.log(
  `Median of ${rounds.length} runs; Node ${process.version}; ${os.availableParallelism()} cores, ${os.cpus()[0]?.model}\n`,
);
console.log(
  '| Work | Time | Against | Ratio | Target | Peak memory |\n| --- | --- | --- | --- | --- | --- |',
);
for (const [title, job, against, target] of rows) {
  const other = `${against.startsWith('peer') ? 'skill-check' : 'ourselves'}, ${seconds(against).toFixed(2)} s`;
  console.log(
    `| ${title} | ${seconds(job).toFixed(2)} s | ${other} | ${(seconds(job) / seconds(against)).toFixed(2)} | ${target} | ${Math.round(peak(job))} MB |`,
  );
}
console.log(`\n${installTable()}`);
