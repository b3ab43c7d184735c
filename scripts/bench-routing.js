// Times `skills test` against `skills lint` on one generated library, turn about.
// usage: node scripts/bench-routing.js [RUNS]
import fs from 'node:fs';
import path from 'node:path';
import { measure, ours, project } from './bench-support.js';
import { generateLibrary } from './generate-library.js';

const [SKILLS, REQUESTS] = [350, 1000];

/** Each request has about as many words as real ones: half from its own skill, half from the next. */
function writeRequests(root) {
  const names = fs.readdirSync(root).sort();
  const descriptions = names.map((name) => {
    const map = fs.readFileSync(path.join(root, name, 'SKILL.md'), 'utf8');
    return /^description: (.*)/m.exec(map)[1].split(' ');
  });
  names.forEach((name, index) => {
    const rows = [];
    for (let turn = 0; index + turn * SKILLS < REQUESTS; turn++) {
      const words = [index, (index + 1) % SKILLS].flatMap((each) =>
        descriptions[each].slice(turn * 3, turn * 3 + 12),
      );
      rows.push({ query: words.join(' '), should_trigger: turn < 2 });
    }
    fs.mkdirSync(path.join(root, name, 'evals'));
    fs.writeFileSync(path.join(root, name, 'evals/triggers.json'), JSON.stringify(rows, null, 2));
  });
}

export function routingTable(runs) {
  const dir = project('routing', (root) => {
    generateLibrary(root, SKILLS);
    writeRequests(root);
  });
  // The first round warms the file cache, and is not counted.
  const rounds = Array.from({ length: runs + 1 }, () =>
    ['test', 'lint'].map((command) => measure(ours(dir, command)).seconds),
  ).slice(1);
  const [test, lint] = [0, 1].map(
    (column) => rounds.map((round) => round[column]).sort((a, b) => a - b)[runs >> 1],
  );
  return [
    '| Work | Time | Against | Ratio | Target |',
    '| --- | --- | --- | --- | --- |',
    `| test, ${REQUESTS.toLocaleString('en')} requests among ${SKILLS} skills | ${test.toFixed(2)} s | lint, ${lint.toFixed(2)} s | ${(test / lint).toFixed(2)} | 1 |`,
  ].join('\n');
}

if (process.argv[1] === import.meta.filename)
  console.log(routingTable(Number(process.argv[2] ?? 7)));
