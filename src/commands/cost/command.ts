import { TOKENIZERS } from '../../catalog/tokens.js';
import { colorsFor, print, withProgress } from '../../report/output.js';
import {
  BASE_OPTION,
  chosenFormat,
  defineCommand,
  FOR_OPTION,
  formatOption,
  OUTPUT_OPTION,
  projectOptions,
  takesNumber,
  USER_OPTION,
  wholeNumber,
} from '../command.js';

const FORMATS = ['pretty', 'json', 'markdown', 'html'] as const;

export default defineCommand({
  name: 'cost',
  group: 'check',
  operands: '[paths..]',
  summary: 'Count the tokens in the catalog, the Maps and the Atlas',
  options: {
    format: formatOption(FORMATS, 'the report'),
    output: OUTPUT_OPTION,
    for: FOR_OPTION,
    user: USER_OPTION,
    base: { ...BASE_OPTION, describe: 'Also show the change since the merge base with this ref' },
    tokenizer: {
      choices: TOKENIZERS,
      requiresArg: true,
      value: 'NAME',
      describe: 'The vocabulary to count with',
    },
    'context-window': takesNumber(
      'N',
      "The model's window in tokens, which sets harness budgets (default: 200000)",
    ),
  },
  examples: [
    ['cost', 'Totals, budgets and the costliest skills'],
    ['cost --base origin/main', 'What this branch adds'],
    ['cost --output cost.html', 'A page to share'],
  ],
  async run(flags, paths) {
    const { runCost } = await import('./run.js');
    const { COST_FORMATS } = await import('./formats/formats.js');
    const contextWindow = wholeNumber('--context-window', flags.contextWindow, 1);
    const report = await withProgress('Counting', (onProgress) =>
      runCost({
        ...projectOptions(flags),
        paths,
        audience: flags.for,
        user: flags.user,
        base: flags.base,
        tokenizer: flags.tokenizer,
        contextWindow,
        onProgress,
      }),
    );
    print(
      COST_FORMATS[chosenFormat(FORMATS, flags)](report, colorsFor(flags.output)),
      flags.output,
    );
    return 0;
  },
});
