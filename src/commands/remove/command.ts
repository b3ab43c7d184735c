import { styleFor } from '../../report/changes.js';
import { print } from '../../report/output.js';
import { defineCommand, DRY_RUN_OPTION, toggle } from '../command.js';

export default defineCommand({
  name: 'remove',
  group: 'write',
  operands: '<name>',
  summary: 'Delete a skill, with its mirrors and its entries in manifests',
  options: {
    force: toggle('Go on although something refers to it, or git could not bring it back'),
    'dry-run': DRY_RUN_OPTION,
  },
  examples: [
    ['remove pdf --dry-run', 'See what would go, or what still refers to it'],
    ['remove plugins/docs/skills/review', 'One of several namesakes, by its path'],
  ],
  async run(flags, [skill = '']) {
    const { draftRemove } = await import('./run.js');
    const { applyDrafts } = await import('../apply.js');
    const { describeRefusal, describeRemove } = await import('./output.js');
    const removal = draftRemove(skill, flags);
    const refusal = flags.force ? undefined : describeRefusal(removal);
    if (refusal) {
      process.stderr.write(`${refusal}\n`);
      return 2;
    }
    await applyDrafts([removal], flags);
    print(describeRemove(removal, styleFor(removal.project, flags.dryRun)));
    return 0;
  },
});
