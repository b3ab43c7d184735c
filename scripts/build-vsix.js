// Builds skillsrc.vsix, which holds the extension, the server and all that they need.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { TOP } from './bundle-options.js';
import { thirdPartyNotices } from './notices.js';

const extension = path.join(TOP, 'editors/vscode');
const dist = path.join(extension, 'dist');
const run = (command, cwd) => execSync(command, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });

run('npm ci --ignore-scripts --no-audit --no-fund --loglevel error', extension);
run('npx tsc --project editors/vscode', TOP);
fs.rmSync(dist, { recursive: true, force: true });
const { metafile } = await esbuild.build({
  absWorkingDir: TOP,
  entryPoints: [path.join(extension, 'extension.ts')],
  outfile: path.join(dist, 'extension.cjs'),
  bundle: true,
  platform: 'node',
  external: ['vscode'],
  metafile: true,
});
fs.writeFileSync(path.join(dist, 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(metafile));
fs.copyFileSync(path.join(TOP, 'LICENSE'), path.join(extension, 'LICENSE'));

for (const name of ['bin', 'dist', 'package.json'])
  fs.cpSync(path.join(TOP, name), path.join(dist, 'server', name), { recursive: true });
run(
  'npx vsce package --no-dependencies --allow-missing-repository --out ../../skillsrc.vsix',
  extension,
);
console.log('Wrote skillsrc.vsix. Install it with `code --install-extension skillsrc.vsix`.');
