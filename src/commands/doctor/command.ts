import { colorsFor, print } from '../../report/output.js';
import { jsonText } from '../../report/text.js';
import {
  defineCommand,
  formatOption,
  projectOptions,
  takesNumber,
  wholeNumber,
} from '../command.js';

export default defineCommand({
  name: 'doctor',
  group: 'inspect',
  operands: '[name]',
  summary: "Say why a skill doesn't load or fire, in each harness on this machine",
  options: {
    format: { ...formatOption(['pretty', 'json'], 'the report'), default: 'pretty' },
    'context-window': takesNumber(
      'N',
      "Your model's window in tokens (default: that of each harness's default model)",
    ),
  },
  examples: [
    ['doctor', 'Every skill of your home, this project and your plugins'],
    ['doctor pdf', "One skill's story, wherever it is"],
    ['doctor --profile codex', 'One harness alone'],
  ],
  async run(flags, [name]) {
    const { runDoctor } = await import('./run.js');
    const { prettyDoctor } = await import('./output.js');
    const { report, friendly } = runDoctor({
      ...projectOptions(flags),
      name,
      contextWindow: wholeNumber('--context-window', flags.contextWindow, 1),
    });
    if (flags.format === 'json') print(jsonText(report));
    else {
      const columns = process.stdout.columns || undefined;
      print(prettyDoctor(report, { name, friendly, columns, colors: colorsFor() }));
    }

    const rows = report.harnesses.flatMap(({ skills }) => skills);
    const isReadByNone = name !== undefined && rows.length === 0;
    return isReadByNone || rows.some(({ status }) => status === 'not-loaded') ? 1 : 0;
  },
});
