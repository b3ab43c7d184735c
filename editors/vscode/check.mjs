// Installs skillsrc.vsix in a real VS Code, and checks that a dead link is underlined and a quick fix mends it.
// usage: node editors/vscode/check.mjs [PICTURE.png]     It needs `code-server` (with the Node that it asks for) and `chromium` on the PATH.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { chromium } from 'playwright-core';

const MAP = `---
name: release-notes
description: Drafts release notes. Use when a version is due.
---

# Release notes

1. List the changes since the last tag.
2. Word them as [the style guide](reference/style.md) says.
3. Put breaking changes first.
`;
const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'files.autoSave': 'off',
};

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillsrc-vscode-')));
const project = path.join(scratch, 'project');
const map = path.join(project, 'skills/release-notes/SKILL.md');
const config = path.join(project, '.skillsrc.json');
const files = {
  [map]: MAP,
  [path.join(map, '../references/style.md')]: '# Style\n',
  [config]: '{}\n',
  [path.join(scratch, 'user-data/User/settings.json')]: JSON.stringify(SETTINGS),
};
for (const [file, text] of Object.entries(files)) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

// An empty gallery keeps the editor from calling any host.
const env = { ...process.env, HOME: scratch, EXTENSIONS_GALLERY: '{}' };
const own = ['user-data', 'extensions'].flatMap((kind) => [
  `--${kind}-dir`,
  path.join(scratch, kind),
]);
const vsix = path.resolve(import.meta.dirname, '../../skillsrc.vsix');
execFileSync('code-server', [...own, '--install-extension', vsix], { env, stdio: 'inherit' });
const flags =
  '--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-workspace-trust';
const server = spawn('code-server', [...own, ...flags.split(' ')], {
  env,
  detached: true,
  stdio: ['ignore', 'pipe', 'inherit'],
});

async function addressOf({ stdout }) {
  for await (const line of readline.createInterface(stdout)) {
    const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error('code-server ended before it listened.');
}

async function openFile(page, name) {
  await page.keyboard.press('Control+P');
  await page.keyboard.type(name);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: name }).first().click();
  await page.locator('.tab.active', { hasText: name }).waitFor();
}

let browser;
try {
  const address = await addressOf(server);
  server.stdout.resume();
  browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await browser.newPage({ viewport: { width: 1000, height: 440 } });
  page.setDefaultTimeout(60_000);
  await page.goto(`${address}/?folder=${encodeURIComponent(project)}`);
  await page.locator('.explorer-item').first().waitFor();
  await openFile(page, 'SKILL.md');

  const underline = page.locator('.squiggly-error');
  await underline.waitFor();
  const { x, y, width } = await underline.boundingBox();
  await page.mouse.click(x + width / 5, y + 8);
  await page
    .locator('.lightBulbWidget, .codicon-gutter-lightbulb, [class*=lightbulb]')
    .first()
    .waitFor();
  await page.keyboard.press('Control+.');
  const fix = page.locator('.action-widget .monaco-list-row', { hasText: 'references/style.md' });
  await fix.waitFor();
  if (process.argv[2]) await page.screenshot({ path: process.argv[2] });
  await page.keyboard.press('Enter');
  await underline.waitFor({ state: 'detached' });
  await page
    .locator('.lightBulbWidget, .codicon-gutter-lightbulb, [class*=lightbulb]')
    .first()
    .waitFor();
  await page.keyboard.press('Control+S');
  await page.locator('.tab.active.dirty').waitFor({ state: 'detached' });
  assert.equal(fs.readFileSync(map, 'utf8'), MAP.replace('reference/', 'references/'));
  console.log('The dead link was underlined, and the quick fix mended it.');

  await openFile(page, '.skillsrc.json');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type('"contextW');
  await page.locator('.suggest-widget .monaco-list-row', { hasText: 'contextWindow' }).waitFor();
  console.log("The config's keys are completed from its schema.");
} finally {
  await browser?.close();
  process.kill(-server.pid);
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
