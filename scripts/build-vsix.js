// Builds skillsrc.vsix, which holds the extension, the server and all that they need.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { TOP } from './bundle-options.js';
import { thirdPartyNotices } from './notices.js';

const extension = path.join(TOP, 'editors/vscode');
const dist = path.join(extension, 'dist');
const run = (command, cwd) =>
  execSync(command, { cwd, stdio: ['ignore', 'pipe', 'inherit'] })
    .toString()
    .trim();
const INSTALL = '--ignore-scripts --no-audit --no-fund --loglevel error';

run(`npm ci ${INSTALL}`, extension);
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

// The server is the package itself, installed as a user would install it.
const tarball = run('npm pack --silent --pack-destination editors/vscode/dist', TOP);
run(`npm install ${INSTALL} --prefix . --no-save --no-bin-links ./${tarball}`, dist);
run(
  'npx vsce package --no-dependencies --allow-missing-repository --out ../../skillsrc.vsix',
  extension,
);
console.log('Wrote skillsrc.vsix. Install it with `code --install-extension skillsrc.vsix`.');
