// Times the Action's set-up and the hook's first install from an empty npm cache, against the same
// with every devDependency. It needs npm's registry.
// usage: node scripts/bench-install.js
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { TOP } from './bundle-options.js';

const PREPARE_WITH_EVERYTHING = `import { execSync } from 'node:child_process';
import fs from 'node:fs';
if (!fs.existsSync('node_modules/esbuild'))
  execSync('npm ci --global=false --include=dev --ignore-scripts', { stdio: 'ignore' });
await import('./build.js');`;

const JOBS = {
  "The Action's set-up": () => ['node', 'scripts/prepare.js', '--no-types'],
  // What pre-commit 4.7 runs.
  "The hook's first install": (dir) => [
    ...['npm', 'install', '--allow-git=root', '--install-links', '-g'],
    `git+file://${dir}`,
  ],
};

/** A clone of the work tree, with nothing installed or built. */
function cloneInto(dir, prepare) {
  const git = (cwd, line) => execFileSync('git', line.split(' '), { cwd, encoding: 'utf8' });
  for (const file of git(TOP, 'ls-files -z --cached --others --exclude-standard').split('\0'))
    if (file && fs.statSync(path.join(TOP, file), { throwIfNoEntry: false })?.isFile())
      fs.cpSync(path.join(TOP, file), path.join(dir, file), { verbatimSymlinks: true });
  if (prepare) fs.writeFileSync(path.join(dir, 'scripts/prepare.js'), prepare);
  for (const line of ['init -q', 'add -A', 'commit -qm Release'])
    git(dir, `-c user.name=bench -c user.email=bench@example.invalid ${line}`);
}

function measure(job, prepare) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillsrc-bench-')));
  try {
    const cwd = path.join(scratch, 'tool');
    cloneInto(cwd, prepare);
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name))),
      npm_config_cache: path.join(scratch, 'cache'),
      npm_config_prefix: path.join(scratch, 'global'),
      npm_config_audit: 'false',
      npm_config_fund: 'false',
    };
    const [program, ...args] = job(cwd);
    const start = performance.now();
    execFileSync(program, args, { cwd, env, stdio: 'pipe', encoding: 'utf8' });
    const seconds = (performance.now() - start) / 1000;
    const cached = execFileSync('npm', ['cache', 'ls'], { env, encoding: 'utf8' });
    return { seconds, packages: cached.match(/request-cache:.*\.tgz$/gm).length };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

export function installTable() {
  const rows = Object.entries(JOBS).map(([title, job]) => {
    const [lean, full] = [measure(job), measure(job, PREPARE_WITH_EVERYTHING)];
    const cells = [lean, full].map(
      ({ packages, seconds }) => `${packages} packages, ${seconds.toFixed(1)} s`,
    );
    const ratio = (lean.seconds / full.seconds).toFixed(2);
    return `| ${title} | ${cells.join(' | ')} | ${ratio} | under 100 packages, 0.33 |`;
  });
  return [
    '| Work | Takes | With every devDependency | Ratio | Target |',
    '| --- | --- | --- | --- | --- |',
    ...rows,
  ].join('\n');
}

if (process.argv[1] === import.meta.filename) console.log(installTable());
