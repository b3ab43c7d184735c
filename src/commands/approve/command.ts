import { defineCommand, DRY_RUN_OPTION } from '../command.js';

export default defineCommand({
  name: 'approve',
  group: 'check',
  operands: '[names..]',
  summary: 'Record skills as reviewed, so that lint fails on any later change',
  options: { 'dry-run': DRY_RUN_OPTION },
  examples: [
    ['approve', 'Approve every skill, and drop the approvals of deleted ones'],
    ['approve pdf skills/ops/deploy', 'Approve some, by name or path'],
  ],
  async run(flags, names) {
    const { runApprove } = await import('./run.js');
    await runApprove(names, flags);
  },
});
