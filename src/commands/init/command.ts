import { defineCommand, DRY_RUN_OPTION, takesText, toggle } from '../command.js';

export default defineCommand({
  name: 'init',
  group: 'setup',
  operands: '',
  summary: 'Write a config, and if asked a pre-commit hook and a workflow',
  options: {
    hook: toggle('Also write .pre-commit-config.yaml'),
    workflow: toggle('Also write .github/workflows/skills.yml'),
    from: takesText('URL#TAG', "This tool's git repository (default: the one in package.json)"),
    'dry-run': DRY_RUN_OPTION,
  },
  examples: [
    ['init', 'A config for the skills that are here'],
    ['init --hook --workflow', 'Check every commit and pull request too'],
  ],
  async run(flags) {
    const { runInit } = await import('./run.js');
    await runInit(flags);
  },
});
