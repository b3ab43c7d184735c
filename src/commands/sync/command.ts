import { colorsFor, print } from '../../report/output.js';
import { defineCommand, DRY_RUN_OPTION, projectOptions } from '../command.js';

const ROOT = { type: 'string', requiresArg: true, value: 'ROOT' } as const;

export default defineCommand({
  name: 'sync',
  group: 'ship',
  operands: '',
  summary: "Keep other harnesses' roots equal to one, with links or copies",
  options: {
    from: { ...ROOT, describe: "The root where skills are edited (default: the config's)" },
    to: {
      ...ROOT,
      array: true,
      nargs: 1,
      describe: "A root that mirrors it; may be repeated (default: the config's)",
    },
    copy: { type: 'boolean', describe: 'Make copies in place of links' },
    force: { type: 'boolean', describe: 'Overwrite even what git could not bring back' },
    'dry-run': DRY_RUN_OPTION,
  },
  examples: [
    ['sync', "As the config's `mirrors` says"],
    ['sync --from skills --to .claude/skills --to .agents/skills', 'Link each skill into both'],
    [
      'sync --to .claude/skills --copy --dry-run',
      "See what copying the project's root would change",
    ],
  ],
  async run(flags) {
    const [{ draftSync }, { applyLinksOrCopies }, { describeSync }] = await Promise.all([
      import('./run.js'),
      import('../links-or-copies.js'),
      import('./output.js'),
    ]);
    const { from, to, copy, force = false, dryRun = false } = flags;
    const { project, report } = await applyLinksOrCopies(
      (canLink) => draftSync({ ...projectOptions(flags), from, to, copy, force, canLink }),
      { dryRun },
    );
    const display = (path: string): string => project.display(path);
    print(describeSync(report, { display, colors: colorsFor(), dryRun }));
    return 0;
  },
});
