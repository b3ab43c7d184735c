import { note, printVerbatim } from '../../report/output.js';
import { defineCommand, FOR_OPTION, USER_OPTION } from '../command.js';

export default defineCommand({
  name: 'catalog',
  group: 'inspect',
  operands: '[paths..]',
  summary: 'Print the names and descriptions that are in every prompt',
  options: { for: FOR_OPTION, user: USER_OPTION },
  examples: [
    ['catalog', 'What the model sees before any skill fires'],
    ['catalog --profile codex', "The same skills in Codex's format"],
  ],
  async run(flags, paths) {
    const { inspectRegistry } = await import('../../project/registry.js');
    const { omissions } = await import('./omissions.js');
    const { registry, audiences } = inspectRegistry({ ...flags, paths });
    printVerbatim(`${registry.catalog()}\n`);
    for (const text of audiences.flatMap(omissions)) note(text);
  },
});
