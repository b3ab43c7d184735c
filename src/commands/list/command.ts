import type { ListedSkill } from '../../catalog/registry-types.js';
import { note } from '../../report/output.js';
import { jsonText } from '../../report/text.js';
import { count, listOf, quote } from '../../util/index.js';
import { defineCommand, FOR_OPTION, type Formats, takesText, USER_OPTION } from '../command.js';

const formats: Formats<readonly ListedSkill[]> = {
  pretty: async (skills, screen) => (await import('./output.js')).prettyList(skills, screen),
  json: (skills) => jsonText({ version: 1, skills }),
  markdown: async (skills) => (await import('./output.js')).markdownList(skills),
};

export default defineCommand({
  name: 'list',
  group: 'inspect',
  operands: '[paths..]',
  summary: 'List the skills that an agent would load',
  options: {
    for: FOR_OPTION,
    category: takesText('NAME', 'Only the skills of this category'),
    user: USER_OPTION,
  },
  formats,
  examples: [
    ['list --for .claude/skills --user', 'What Claude Code sees on this machine'],
    ['list --format markdown', 'An inventory for a README'],
  ],
  async run(flags, paths, printer) {
    const { inspectRegistry } = await import('../../project/registry.js');
    const { registry, notLoaded } = inspectRegistry({ ...flags, paths });
    await printer.print(registry.list({ category: flags.category }));

    if (notLoaded.length > 0)
      note(
        `${count(notLoaded.length, 'skill is', 'skills are')} not loaded: ${listOf(notLoaded.map(quote))}. Run \`skills lint\` to see why.`,
      );
  },
});
