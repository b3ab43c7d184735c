import { defineCommand, DRY_RUN_OPTION } from '../command.js';

export default defineCommand({
  name: 'rename',
  group: 'write',
  operands: '<old> <new>',
  summary: 'Rename a skill, and everything that points to it',
  options: { 'dry-run': DRY_RUN_OPTION },
  examples: [
    ['rename pdf pdf-forms --dry-run', 'See what would change'],
    ['rename plugins/docs/skills/review proofread', 'One of several namesakes, by its path'],
  ],
  async run(flags, [skill = '', name = '']) {
    const { runRename } = await import('./run.js');
    await runRename(skill, name, flags);
  },
});
