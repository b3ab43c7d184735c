// Runs the built CLI on a sample, and keeps what V8 compiled for it. src/cli/start.ts reads that.
import fs from 'node:fs';
import { COMPILED, loadCli } from '../dist/cli.js';

const { cli, script } = loadCli();
for (const command of ['lint', 'lint --format json', 'cost']) await cli.main(command.split(' '));
fs.writeFileSync(COMPILED, script.createCachedData());
// The sample has faults on purpose.
process.exitCode = 0;
