import { printVerbatim } from '../../report/output.js';
import {
  defineCommand,
  FOR_OPTION,
  namedValues,
  takesText,
  takesTexts,
  USER_OPTION,
} from '../command.js';

export default defineCommand({
  name: 'show',
  group: 'inspect',
  operands: '<name> [args..]',
  summary: 'Print a skill as the model gets it, without running its commands',
  options: {
    for: FOR_OPTION,
    arg: takesTexts('NAME=VALUE', 'A named argument; may be repeated'),
    resource: takesText('FILE', 'Print this file of the skill in place of its SKILL.md'),
    user: USER_OPTION,
  },
  examples: [
    ['show review src/app.ts', 'The SKILL.md, with its arguments filled in'],
    ['show pdf --resource references/forms.md', 'One of its other files'],
  ],
  async run(flags, [name = '', ...args]) {
    const { openRegistry } = await import('../../project/registry.js');
    const registry = openRegistry(flags);
    const named = Object.fromEntries(namedValues(flags.arg));
    const text =
      flags.resource === undefined
        ? registry.load(name, { args, named })
        : registry.resource(name, flags.resource);
    printVerbatim(text.endsWith('\n') ? text : `${text}\n`);
  },
});
