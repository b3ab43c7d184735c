import {
  defineCommand,
  DRY_RUN_OPTION,
  namedValues,
  takesText,
  takesTexts,
  toggle,
} from '../command.js';

export default defineCommand({
  name: 'new',
  group: 'write',
  operands: '[name]',
  summary: 'Make a skill that loads, from scratch or from text that you have',
  options: {
    description: takesText('TEXT', 'What the skill does, and when to use it'),
    from: takesText('FILE[#ANCHOR]', 'Move this file or section into the skill, word for word'),
    keep: toggle('With --from, copy the text and leave its file alone'),
    dir: takesText('FOLDER', 'The root, plugin or assembly scope to put it in'),
    template: takesText('FOLDER', 'A folder to copy, with {{name}} and {{description}} filled in'),
    arg: takesTexts('NAME=HELP', 'An argument that the skill takes; may be repeated'),
    'should-trigger': takesTexts('REQUEST', 'A sample request for `skills test`; may be repeated'),
    'should-not-trigger': takesTexts(
      'REQUEST',
      'A request that is like those, but not for this skill',
    ),
    category: takesText('NAME', 'A folder of the root to put it in'),
    flat: toggle('Make a single file'),
    'dry-run': DRY_RUN_OPTION,
  },
  examples: [
    ['new sort-notes', 'Ask for what is missing'],
    [
      'new pdf --description "Use when merging PDFs."',
      "Beside the project's other skills, or else in skills/",
    ],
    [
      'new release --from CLAUDE.md#releases --description "Use when a release is due."',
      'Take a section out of every prompt',
    ],
    [
      'new review --profile claude-code --arg file="What to review"',
      'Where one harness looks for it, with an argument',
    ],
  ],
  async run(flags, [name]) {
    const { runNew } = await import('./run.js');
    await runNew({ ...flags, name, args: namedValues(flags.arg) });
  },
});
