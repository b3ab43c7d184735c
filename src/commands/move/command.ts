import { defineCommand, DRY_RUN_OPTION } from '../command.js';

export default defineCommand({
  name: 'move',
  group: 'write',
  operands: '<from> <to>',
  summary: 'Move a file, folder or skill, and rewrite what points to and from it',
  options: { 'dry-run': DRY_RUN_OPTION },
  examples: [
    ['move skills/pdf/forms.md skills/pdf/references/', 'A file, into a folder'],
    ['move skills/pdf/docs skills/pdf/references', 'A folder, to a new name'],
    ['move pdf skills/office/ --dry-run', 'A skill, to another category or root'],
  ],
  async run(flags, [from = '', to = '']) {
    const { runMove } = await import('./run.js');
    await runMove(from, to, flags);
  },
});
