import { colorsFor, note, print } from '../../report/output.js';
import { jsonText } from '../../report/text.js';
import { count, listOf, quote } from '../../util/index.js';
import {
  defineCommand,
  FOR_OPTION,
  formatOption,
  projectOptions,
  USER_OPTION,
} from '../command.js';

export default defineCommand({
  name: 'list',
  group: 'inspect',
  operands: '[paths..]',
  summary: 'List the skills in effect, after precedence',
  options: {
    format: { ...formatOption(['pretty', 'json', 'markdown'], 'the list'), default: 'pretty' },
    for: FOR_OPTION,
    category: {
      type: 'string',
      requiresArg: true,
      value: 'NAME',
      describe: 'Only the skills of this category',
    },
    user: USER_OPTION,
  },
  examples: [
    ['list --for .claude/skills --user', 'What Claude Code sees on this machine'],
    ['list --format markdown', 'An inventory for a README'],
  ],
  async run(flags, paths) {
    const [{ inspectRegistry }, { markdownList, prettyList }] = await Promise.all([
      import('../../project/registry.js'),
      import('./output.js'),
    ]);
    const { registry, notLoaded } = inspectRegistry({
      ...projectOptions(flags),
      paths,
      audience: flags.for,
      user: flags.user,
    });
    const skills = registry.list({ category: flags.category });
    if (flags.format === 'json') print(jsonText({ version: 1, skills }));
    else
      print(
        flags.format === 'markdown'
          ? markdownList(skills)
          : prettyList(skills, colorsFor(), process.stdout.columns || 100),
      );

    if (notLoaded.length > 0)
      note(
        `${count(notLoaded.length, 'skill is', 'skills are')} not loaded: ${listOf(notLoaded.map(quote))}. Run \`skills lint\` to see why.`,
      );
    return 0;
  },
});
