// Installs what building and running need, at the versions in the lock file, and no test or lint tool.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { LOADED_ON_DEMAND, TOP } from './bundle-options.js';

/** The package named in `from 'NAME'` or `import('NAME/file')`. */
const IMPORTED_PACKAGE = /\b(?:from |import\()'((?:@[\w.-]+\/)?\w[\w.-]*)['/]/g;

const read = (...parts) => fs.readFileSync(path.join(TOP, ...parts), 'utf8');

/** The devDependencies that the source imports, and the tools that build it. */
export function buildDependencies({ withTypes }) {
  const imported = ['src', 'rules'].flatMap((folder) =>
    fs
      .readdirSync(path.join(TOP, folder), { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .flatMap((file) => [...read(folder, file).matchAll(IMPORTED_PACKAGE)])
      .map(([, name]) => name),
  );
  const isNeeded = (name) =>
    name === 'esbuild' ||
    imported.includes(name) ||
    LOADED_ON_DEMAND.some((file) => `${file}/`.startsWith(`${name}/`)) ||
    (withTypes && (name === 'typescript' || name.startsWith('@types/')));
  const { devDependencies } = JSON.parse(read('package.json'));
  return Object.fromEntries(Object.entries(devDependencies).filter(([name]) => isNeeded(name)));
}

/**
 * The lock file names no registry, so npm would first ask for each package's address, which takes
 * longer than the download. It still checks each one against the lock file's hash.
 */
function lockWithAddresses(cwd) {
  const setting = execSync('npm config get registry', { cwd, encoding: 'utf8' });
  const registry = setting.trim().replace(/\/$/, '');
  const lock = JSON.parse(read('package-lock.json'));
  for (const [folder, entry] of Object.entries(lock.packages).filter(([folder]) => folder)) {
    const name = entry.name ?? folder.split('node_modules/').at(-1);
    entry.resolved ??= `${registry}/${name}/-/${path.posix.basename(name)}-${entry.version}.tgz`;
  }
  return lock;
}

/** npm cannot leave out some devDependencies, so it gets a shorter package.json in a folder of its own. */
export function installForBuild({ withTypes }) {
  const { dependencies } = JSON.parse(read('package.json'));
  const manifest = { dependencies: { ...dependencies, ...buildDependencies({ withTypes }) } };
  const folder = fs.mkdtempSync(path.join(TOP, '.install-'));
  try {
    fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));
    fs.writeFileSync(
      path.join(folder, 'package-lock.json'),
      JSON.stringify(lockWithAddresses(folder)),
    );
    // esbuild's program is an optional package, which the user's settings may leave out.
    execSync(
      'npm ci --global=false --include=optional --ignore-scripts --prefer-offline --no-audit --no-fund',
      { cwd: folder, stdio: ['ignore', 2, 2] },
    );
    fs.rmSync(path.join(TOP, 'node_modules'), { recursive: true, force: true });
    fs.renameSync(path.join(folder, 'node_modules'), path.join(TOP, 'node_modules'));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
