// Builds on `npm ci`, `npm pack`, installs from git and in the Action. It must print nothing on
// stdout, which pre-commit takes for the name of the tarball.
// usage: node scripts/prepare.js [--no-types]
import fs from 'node:fs';
import path from 'node:path';
import { TOP } from './bundle-options.js';
import { installForBuild } from './install-for-build.js';

const isInstalled = (name) => fs.existsSync(path.join(TOP, 'node_modules', name));

// Under `npm install -g`, as pre-commit runs it, npm's own inner install is global too and leaves
// no build tools here. Nothing imports a global package, so that one can do without types.
if (process.env.npm_config_global === 'true' && !isInstalled('typescript'))
  process.argv.push('--no-types');

const withTypes = !process.argv.includes('--no-types');
if (!isInstalled('esbuild') || (withTypes && !isInstalled('typescript')))
  installForBuild({ withTypes });
await import('./build.js');
