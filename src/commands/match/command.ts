import { colorsFor, print } from '../../report/output.js';
import { jsonText } from '../../report/text.js';
import {
  defineCommand,
  FOR_OPTION,
  formatOption,
  projectOptions,
  USER_OPTION,
} from '../command.js';

export default defineCommand({
  name: 'match',
  group: 'inspect',
  operands: '<request..>',
  summary: 'Rank the skills by the words that they share with a request',
  options: {
    format: { ...formatOption(['pretty', 'json'], 'the ranking'), default: 'pretty' },
    for: FOR_OPTION,
    user: USER_OPTION,
  },
  examples: [
    ['match "merge these two PDFs"', 'Which descriptions this request resembles'],
    ['match "review my branch" --user', 'With your own skills and plugins as rivals'],
  ],
  async run(flags, words) {
    const { runMatch } = await import('./run.js');
    const { prettyMatches } = await import('./output.js');
    const report = runMatch({
      ...projectOptions(flags),
      request: words.join(' '),
      audience: flags.for,
      user: flags.user,
    });
    print(
      flags.format === 'json'
        ? jsonText({ version: 1, ...report })
        : prettyMatches(report, colorsFor()),
    );
    return 0;
  },
});
