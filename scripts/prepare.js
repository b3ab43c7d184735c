// Builds on `npm ci`, `npm pack` and installs from git. It must print nothing on stdout, which
// pre-commit takes for the name of the tarball.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const top = path.resolve(import.meta.dirname, '..');

// Under `npm install -g`, npm's own inner install is global too, and leaves no build tools here.
if (!fs.existsSync(path.join(top, 'node_modules/esbuild'))) {
  execSync(
    'npm install --global=false --ignore-scripts --no-save --include=dev --no-audit --no-fund',
    { cwd: top, stdio: ['ignore', 2, 2] },
  );
}
await import('./build.js');
