import { styleFor } from '../../report/changes.js';
import { print } from '../../report/output.js';
import { defineCommand, DRY_RUN_OPTION, takesText, toggle } from '../command.js';

export default defineCommand({
  name: 'pack',
  group: 'ship',
  operands: '[names..]',
  summary: 'Check skills against the upload rules, and write a zip of each',
  options: {
    output: takesText('FOLDER', 'Where the archives go (default: the working folder)'),
    force: toggle(
      'Replace a zip that pack did not make, and pack a skill that you keep out of git',
    ),
    'dry-run': DRY_RUN_OPTION,
  },
  examples: [
    ['pack pdf', 'Write pdf.zip, ready for claude.ai or the Claude API'],
    ['pack --output dist', 'Every skill of the project'],
    ['pack deploy --profile claude-code', 'For people who will unpack it into .claude/skills'],
  ],
  async run(flags, names) {
    const { pack } = await import('./run.js');
    const { describePack } = await import('./output.js');
    const { project, results } = pack({ ...flags, names });
    print(describePack(results, styleFor(project, flags.dryRun)));
    return results.every(({ faults }) => faults.length === 0) ? 0 : 1;
  },
});
