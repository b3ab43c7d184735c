import { TOKENIZERS } from '../../catalog/tokens.js';
import { withProgress } from '../../report/output.js';
import { jsonText } from '../../report/text.js';
import {
  defineCommand,
  FOR_OPTION,
  type Formats,
  OUTPUT_OPTION,
  takesNumber,
  takesText,
  USER_OPTION,
} from '../command.js';
import type { CostReport } from './report.js';

const formats: Formats<CostReport> = {
  pretty: async (report, { colors }) =>
    (await import('./formats/text.js')).prettyCost(report, colors),
  json: jsonText,
  markdown: async (report) => (await import('./formats/text.js')).markdownCost(report),
  html: async (report) => (await import('./formats/html.js')).htmlCost(report),
};

export default defineCommand({
  name: 'cost',
  group: 'check',
  operands: '[paths..]',
  summary: 'Count the tokens that instructions and skills cost, and what would save most',
  options: {
    output: OUTPUT_OPTION,
    for: FOR_OPTION,
    user: USER_OPTION,
    base: takesText('REF', 'Show only what changed since the merge base with this ref'),
    tokenizer: {
      choices: TOKENIZERS,
      requiresArg: true,
      value: 'NAME',
      describe: 'The vocabulary to count with',
    },
    'context-window': takesNumber(
      'N',
      "The model's window in tokens, which sets harness budgets (default: each default model's)",
    ),
  },
  formats,
  examples: [
    ['cost', 'What each harness pays on every turn, and the costliest skills'],
    ['cost --base origin/main', 'What this branch adds'],
    ['cost --output cost.html', 'A page to share'],
  ],
  async run(flags, paths, printer) {
    const { runCost } = await import('./run.js');
    await printer.print(
      await withProgress('Counting', (onProgress) => runCost({ ...flags, paths, onProgress })),
    );
  },
});
