// Builds on `npm ci`, `npm pack`, installs from git and in the Action. It must print nothing on
// stdout, which pre-commit takes for the name of the tarball.
// usage: node scripts/prepare.js [--no-types]
import fs from 'node:fs';
import path from 'node:path';
import { TOP } from './bundle-options.js';
import { installForBuild } from './install-for-build.js';

const has = (file) => fs.existsSync(path.join(TOP, file));

// Under `npm install -g`, as pre-commit runs it, npm's own inner install is global too: it leaves
// no build tools here, and runs this script a second time. Nothing imports a global package, so
// it needs no types.
const isGlobal = process.env.npm_config_global === 'true' && !has('node_modules/typescript');
if (isGlobal && has('dist/schema.json')) process.exit();
if (isGlobal) process.argv.push('--no-types');

const withTypes = !process.argv.includes('--no-types');
if (!has('node_modules/esbuild') || (withTypes && !has('node_modules/typescript')))
  installForBuild({ withTypes });
await import('./build.js');
