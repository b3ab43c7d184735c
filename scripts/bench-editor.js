// Times the language server from a keystroke to its diagnostics, and watches its memory.
// usage: node scripts/bench-editor.js PROJECT     It is also part of `npm run bench`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { measure, ours, top } from './bench-support.js';

const EDITS = Number(process.env.BENCH_EDITS ?? 5000);
const KEYS_IN_A_BURST = 50;
/** Answers any message with the memory that is in use once garbage is collected. */
const MEMORY_REPORTER = `data:text/javascript,process.on('message', () => { gc(); process.send(process.memoryUsage()); })`;

/** Types into the Maps of a project in bursts, in turn in the body and in the description. */
async function benchEditor(project) {
  const root = path.join(project, 'skills');
  const maps = fs
    .readdirSync(root)
    .map((name) => path.join(root, name, 'SKILL.md'))
    .filter(fs.existsSync);
  const args = [
    '--expose-gc',
    '--import',
    MEMORY_REPORTER,
    path.join(top, 'bin/skills.js'),
    'lsp',
    '--stdio',
  ];
  const server = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit', 'ipc'] });
  const client = createMessageConnection(server.stdout, server.stdin);
  let onPublished = () => {};
  client.onNotification('textDocument/publishDiagnostics', (published) => onPublished(published));
  client.listen();
  await client.sendRequest('initialize', {
    processId: null,
    rootUri: pathToFileURL(project).href,
    capabilities: {},
  });
  await client.sendNotification('initialized', {});

  let version = 0;
  const send = async (method, uri, { textDocument, ...more }) => {
    const mine = ++version;
    const start = performance.now();
    await new Promise((resolve) => {
      onPublished = (published) => published.uri === uri && published.version === mine && resolve();
      void client.sendNotification(`textDocument/${method}`, {
        textDocument: { uri, version: mine, ...textDocument },
        ...more,
      });
    });
    return performance.now() - start;
  };
  const memory = async () => {
    // Long enough for the check of all skills that follows a pause.
    await pause(3000);
    server.send('memory');
    return (await once(server, 'message'))[0];
  };

  await memory();
  const times = [];
  let early;
  for (let burst = 0; times.length < EDITS; burst++) {
    const file = maps[(burst * 37) % maps.length];
    const uri = pathToFileURL(file).href;
    let text = fs.readFileSync(file, 'utf8');
    await send('didOpen', uri, { textDocument: { languageId: 'markdown', text } });
    let at = burst % 2 === 0 ? text.length : text.indexOf(' ', text.indexOf('\ndescription:') + 20);
    for (let key = 0; key < KEYS_IN_A_BURST; key++) {
      text =
        text.slice(0, at) +
        ' see the [notes](notes.md) before the next step, or'[key] +
        text.slice(at++);
      times.push(await send('didChange', uri, { contentChanges: [{ text }] }));
      // Some keys then fall in the middle of the check of all skills.
      if (key % 25 === 12) await pause(250);
    }
    await client.sendNotification('textDocument/didClose', { textDocument: { uri } });
    if (times.length === EDITS / 10) early = await memory();
  }
  const late = await memory();
  server.kill();
  times.sort((a, b) => a - b);
  return {
    median: times[times.length >> 1],
    p95: times[Math.floor(times.length * 0.95)],
    early,
    late,
  };
}

export async function editorTable(project, lintSeconds) {
  const { median, p95, early, late } = await benchEditor(project);
  const share = (p95 / 1000 / lintSeconds).toFixed(3);
  const growth = (title, kind) => {
    const [before, after] = [early, late].map((usage) => `${Math.round(usage[kind] / 1e6)} MB`);
    return `| ${title} after ${EDITS} edits | ${after} | ${before} after ${EDITS / 10} | ${(late[kind] / early[kind]).toFixed(2)} | 1.1 |`;
  };
  return [
    '| Language server | Measured | Against | Ratio | Target |',
    '| --- | --- | --- | --- | --- |',
    `| A keystroke, 95th percentile | ${p95.toFixed(0)} ms (median ${median.toFixed(0)}) | lint, ${lintSeconds.toFixed(2)} s | ${share} | 0.05 |`,
    growth('Live heap', 'heapUsed'),
    growth('Resident memory', 'rss'),
  ].join('\n');
}

if (process.argv[1] === import.meta.filename) {
  const project = path.resolve(process.argv[2]);
  console.log(await editorTable(project, measure(ours(project, 'lint')).seconds));
}
