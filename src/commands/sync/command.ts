import { defineCommand, DRY_RUN_OPTION, takesText, takesTexts, toggle } from '../command.js';

export default defineCommand({
  name: 'sync',
  group: 'ship',
  operands: '',
  summary: "Keep other harnesses' roots equal to one, with links or copies",
  options: {
    from: takesText('ROOT', "The root where skills are edited (default: the config's)"),
    to: takesTexts('ROOT', "A root that mirrors it; may be repeated (default: the config's)"),
    copy: toggle('Make copies in place of links'),
    force: toggle('Overwrite even what git could not bring back'),
    'dry-run': DRY_RUN_OPTION,
  },
  examples: [
    ['sync', "As the config's `mirrors` says"],
    ['sync --from skills --to .claude/skills --to .agents/skills', 'Link each skill into both'],
    ['sync --to .claude/skills --copy --dry-run', 'See what copies would change'],
  ],
  async run(flags) {
    const { draftSync } = await import('./run.js');
    const { applyLinksOrCopies } = await import('../links-or-copies.js');
    const { describeSync } = await import('./output.js');
    await applyLinksOrCopies((canLink) => draftSync(flags, canLink), describeSync, flags);
  },
});
