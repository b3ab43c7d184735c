// Runs `split` and `lint --fix` on copies of real projects, and checks that they do no harm.
// Usage: node scripts/check-authoring.js FOLDER, where FOLDER holds one project in each subfolder.
import fs from 'node:fs';
import path from 'node:path';
import { describe, lint, onCopy, projectsIn, skills, surplus } from './check-support.js';

const REFERENCE_RULE = /^(?:link-|path-|reference-|symlink-|skill-unknown)/;
/** What an edit may respell: a link's destination, an anchor, or a word with a slash or a file type. */
const REFERENCE = /\]\([^)]*\)|(?:href|src)=\S+|\]:.*|[^\s`]*(?:[/\\#]|\.[a-z]{1,8}\b)[^\s`]*/gi;

/** The text of every Markdown file, by path. */
function markdownIn(dir) {
  const entries = fs.readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(dir, entry.name);
    if (entry.isDirectory()) return [...markdownIn(file)];
    const isMarkdown = entry.isFile() && /\.(?:md|markdown)$/i.test(entry.name);
    return isMarkdown ? [[file, fs.readFileSync(file, 'utf8')]] : [];
  });
  return new Map(entries);
}

/** Lines that are gone from the files that changed, and that no new or changed file has. */
function lostLines(before, after, wordsOf) {
  const changedLines = (files, others) =>
    [...files]
      .filter(([file, text]) => others.get(file) !== text)
      .flatMap(([file, text]) => text.split(/\r?\n/).map((line) => ({ file, line })))
      .filter(({ line }) => line.trim() !== '');
  return surplus(changedLines(before, after), changedLines(after, before), ({ line }) =>
    wordsOf(line.replace(REFERENCE, '')),
  ).map(({ file, line }) => `line lost from ${file}: ${line}`);
}

/** A finding may move between a skill's files, and its message may name the file. */
function addedFindings(before, after) {
  const keyOf = ({ rule, file, message }) => {
    const skill = file.replace(/(?:\/references)?\/[^/]+$/, '');
    return [rule, skill, message.replace(/^No heading in .* has|\.\.\//g, '')].join('\0');
  };
  return surplus(after, before, keyOf);
}

function checkSplit(dir) {
  const [texts, findings] = [markdownIn(dir), lint(dir)];
  const over = findings.filter(({ rule }) => rule === 'map-budget');
  const runs = over.map(({ file }) => ({ file, ...skills(dir, 'split', `./${file}`) }));
  const after = lint(dir);
  const savings = runs.map(({ stdout }) => {
    const [, ...counts] = /^Map: ([\d,]+) tokens before, ([\d,]+) after/m.exec(stdout) ?? [];
    const [was, is] = counts.map((count) => Number(count.replaceAll(',', '')));
    return counts.length > 0 ? 1 - is / was : 0;
  });
  const failed = runs.filter(
    ({ status, stderr }) => status !== 0 && !stderr.startsWith('Nothing was moved'),
  );
  return {
    savings,
    stillOver: after.filter(({ rule }) => rule === 'map-budget').length,
    faults: [
      ...failed.map(({ file, stderr }) => `split failed on ${file}: ${stderr.trim()}`),
      ...addedFindings(findings, after)
        .filter(({ rule }) => REFERENCE_RULE.test(rule))
        .map(describe),
      ...lostLines(texts, markdownIn(dir), (line) => line),
    ],
  };
}

function checkFix(dir, flag) {
  const [texts, findings] = [markdownIn(dir), lint(dir)];
  const after = lint(dir, flag);
  const fixed = markdownIn(dir);
  const again = skills(dir, 'lint', '--no-plugins', '--format', 'json', '--dry-run', flag).stderr;
  // Fixes add quotes, and an unsafe one may set the name.
  const wordsOf = (line) =>
    flag === '--fix-unsafe' && line.startsWith('name:')
      ? 'name'
      : line.replace(/[^\p{L}\p{N}]/gu, '');
  const added = surplus(after, findings, ({ rule, file }) => rule + file.toLowerCase());
  // Once a dead link is pointed at its file, it shows if that file is outside the skill.
  const uncovered = added.filter(
    ({ rule }) => flag === '--fix-unsafe' && rule === 'reference-escapes-skill',
  );
  return {
    fixed: surplus(findings, after, ({ rule, file }) => rule + file).length,
    uncovered: uncovered.length,
    faults: [
      ...(again ? [`${flag} did not settle:\n${again}`] : []),
      ...added.filter((finding) => !uncovered.includes(finding)).map(describe),
      ...lostLines(texts, fixed, wordsOf),
    ],
  };
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const results = projectsIn(process.argv[2]).map((project) => {
  const split = onCopy(project, checkSplit);
  const [safe, unsafe] = onCopy(project, (dir) =>
    ['--fix', '--fix-unsafe'].map((flag) => checkFix(dir, flag)),
  );
  const faults = [split, safe, unsafe].flatMap((each) => each.faults);
  console.log(
    `${path.basename(project)}: ${split.savings.length} over budget, ${split.stillOver} after; ${safe.fixed} + ${unsafe.fixed} fixed`,
  );
  for (const fault of faults) console.log(`  ${fault}`);
  return {
    ...split,
    safe: safe.fixed,
    unsafe: unsafe.fixed,
    uncovered: unsafe.uncovered,
    faults,
  };
});

const total = (amountOf) => results.reduce((sum, each) => sum + amountOf(each), 0);
const savings = results.flatMap((each) => each.savings);
const made = savings.filter((saving) => saving !== 0);
const faults = total((each) => each.faults.length);
console.log(`
Maps over budget: ${savings.length}
  split: ${made.length}
  still over: ${total((each) => each.stillOver)}
  median saving: ${made.length > 0 ? `${(median(made) * 100).toFixed(1)}% of a split Map's tokens, on a use that follows no pointer` : 'none'}
Findings mended by --fix: ${total((each) => each.safe)}, then by --fix-unsafe: ${total((each) => each.unsafe)}
  mended links that leave their skill: ${total((each) => each.uncovered)}
Faults: ${faults}`);
process.exitCode = faults > 0 ? 1 : 0;
