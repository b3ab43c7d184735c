import { colorsFor, note, print } from '../../report/output.js';
import {
  ARG_OPTION,
  defineCommand,
  DRY_RUN_OPTION,
  namedValues,
  projectOptions,
} from '../command.js';
import type { Answers } from './request.js';
import type { NewOptions, NewPlan } from './run.js';

const QUESTIONS: Record<keyof Answers, string> = {
  name: 'Name',
  dir: 'Folder to put it in',
  category: 'Category',
  description: 'Description (what it does, and when to use it)',
};
const TEXT = { type: 'string', requiresArg: true } as const;

export default defineCommand({
  name: 'new',
  group: 'write',
  operands: '[name]',
  summary: 'Make a skill that loads, with a lean Map and a first Atlas file',
  options: {
    description: { ...TEXT, value: 'TEXT', describe: 'What the skill does, and when to use it' },
    dir: { ...TEXT, value: 'FOLDER', describe: 'The root, plugin or assembly scope to put it in' },
    template: {
      ...TEXT,
      value: 'FOLDER',
      describe: 'A folder to copy, with {{name}} and {{description}} filled in',
    },
    arg: {
      ...ARG_OPTION,
      value: 'NAME=HELP',
      describe: 'An argument that the skill takes; may be repeated',
    },
    'should-trigger': {
      ...ARG_OPTION,
      value: 'REQUEST',
      describe: 'A sample request for `skills test`; may be repeated',
    },
    'should-not-trigger': {
      ...ARG_OPTION,
      value: 'REQUEST',
      describe: 'A request that is like those, but not for this skill',
    },
    category: { ...TEXT, value: 'NAME', describe: 'A folder of the root to put it in' },
    flat: { type: 'boolean', describe: 'Make a single file' },
    'dry-run': DRY_RUN_OPTION,
  },
  examples: [
    ['new sort-notes', 'Ask for what is missing'],
    [
      'new pdf --description "Use when merging PDFs."',
      "Beside the project's other skills, or else in skills/",
    ],
    [
      'new review --profile claude-code --arg file="What to review"',
      'Where one harness looks for it, with an argument',
    ],
  ],
  async run(flags, [name]) {
    const { description, dir, category, template, flat = false, dryRun = false } = flags;
    const given = { name, description, dir, category, template, flat };
    const [{ draftNew }, { applyLinksOrCopies }, { describeNew }, { tokenCounter }] =
      await Promise.all([
        import('./run.js'),
        import('../links-or-copies.js'),
        import('./output.js'),
        import('../../catalog/tokens.js'),
      ]);
    const { options, plan } = await draftAsking({
      ...projectOptions(flags),
      ...given,
      args: namedValues(flags.arg),
      shouldTrigger: flags.shouldTrigger,
      shouldNotTrigger: flags.shouldNotTrigger,
    });
    const { project, ...trial } = await applyLinksOrCopies(
      (canLink) => (canLink ? plan : draftNew(options, false)),
      { dryRun },
    );
    print(
      describeNew(trial, {
        display: (path) => project.display(path),
        countTokens: tokenCounter(project.config.tokenizer),
        colors: colorsFor(),
        dryRun,
      }),
    );
    return 0;
  },
});

/** On a terminal, asks for what the command line left out, until the answers will do. */
async function draftAsking(given: NewOptions): Promise<{ options: NewOptions; plan: NewPlan }> {
  const [app, { NeedsAnswer }, { ask, canAsk }] = await Promise.all([
    import('./run.js'),
    import('./request.js'),
    import('./prompt.js'),
  ]);
  for (let options = given; ;) {
    try {
      return { options, plan: await app.draftNew(options, true) };
    } catch (error) {
      if (!(error instanceof NeedsAnswer) || !canAsk() || given[error.key] !== undefined)
        throw error;
      if (options[error.key] !== undefined) note(error.message);
      const { key, choices } = error;
      const answer = await ask(QUESTIONS[key], { choices, isParagraph: key === 'description' });
      options = { ...options, [key]: answer };
    }
  }
}
