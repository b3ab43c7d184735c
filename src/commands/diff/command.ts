import { defineCommand, OUTLINE_FORMATS, OUTPUT_OPTION, takesText } from '../command.js';

export default defineCommand({
  name: 'diff',
  group: 'check',
  operands: '[paths..]',
  summary: 'Show what a branch changes for the agent, the riskiest first',
  options: {
    base: takesText('REF', 'Compare the work tree with the merge base with this ref (required)'),
    output: OUTPUT_OPTION,
  },
  formats: OUTLINE_FORMATS,
  examples: [
    ['diff --base origin/main', 'What a reviewer of this branch should know'],
    ['diff --base HEAD', 'What is not yet committed'],
    ['diff --base v1.0 --output changes.md', 'For a comment or release notes'],
  ],
  async run(flags, paths, printer) {
    const { runDiff } = await import('./run.js');
    const { outlineOf } = await import('./outline.js');
    const report = runDiff({ ...flags, base: flags.base || undefined }, paths);
    await printer.print({ report, outline: outlineOf(report) });
  },
});
