import { jsonText } from '../../report/text.js';
import { defineCommand, FOR_OPTION, type Formats, USER_OPTION } from '../command.js';
import type { MatchReport } from './run.js';

const formats: Formats<MatchReport> = {
  pretty: async (report, screen) => (await import('./output.js')).prettyMatches(report, screen),
  json: (report) => jsonText({ version: 1, ...report }),
};

export default defineCommand({
  name: 'match',
  group: 'inspect',
  operands: '<request..>',
  summary: 'Rank the skills by the words that they share with a request',
  options: { for: FOR_OPTION, user: USER_OPTION },
  formats,
  examples: [
    ['match "merge these two PDFs"', 'Which descriptions this request resembles'],
    ['match "review my branch" --user', 'Rank your own skills and plugins too'],
  ],
  async run(flags, words, printer) {
    const { runMatch } = await import('./run.js');
    await printer.print(runMatch(words.join(' '), flags));
  },
});
