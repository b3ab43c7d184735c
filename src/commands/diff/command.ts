import { colorsFor, print } from '../../report/output.js';
import { jsonText } from '../../report/text.js';
import { SkillsError } from '../../util/index.js';
import {
  BASE_OPTION,
  chosenFormat,
  defineCommand,
  formatOption,
  OUTPUT_OPTION,
  projectOptions,
} from '../command.js';

const FORMATS = ['pretty', 'json', 'markdown'] as const;

export default defineCommand({
  name: 'diff',
  group: 'check',
  operands: '[paths..]',
  summary: 'Show what a branch changes for the agent, the riskiest first',
  options: {
    base: {
      ...BASE_OPTION,
      describe: 'Compare the work tree with the merge base with this ref (required)',
    },
    format: formatOption(FORMATS, 'the changes'),
    output: OUTPUT_OPTION,
  },
  examples: [
    ['diff --base origin/main', 'What a reviewer of this branch should know'],
    ['diff --base HEAD', 'What is not yet committed'],
    ['diff --base v1.0 --output changes.md', 'For a comment or release notes'],
  ],
  async run(flags, paths) {
    const { base, output } = flags;
    if (!base)
      throw new SkillsError('Say what to compare with, as in `skills diff --base origin/main`.');
    const [{ runDiff }, { markdownDiff, prettyDiff }] = await Promise.all([
      import('./run.js'),
      import('./output.js'),
    ]);
    const report = runDiff({ ...projectOptions(flags), base, paths });
    const columns = (output === undefined && process.stdout.columns) || 100;
    const formats = {
      pretty: () => prettyDiff(report, colorsFor(output), columns),
      json: () => jsonText(report),
      markdown: () => markdownDiff(report),
    };
    print(formats[chosenFormat(FORMATS, flags)](), output);
    return 0;
  },
});
