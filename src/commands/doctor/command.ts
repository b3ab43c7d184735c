import { colorsFor, print } from '../../report/output.js';
import { jsonText } from '../../report/text.js';
import { defineCommand, projectOptions, wholeNumber } from '../command.js';

export default defineCommand({
  name: 'doctor',
  group: 'inspect',
  operands: '[name]',
  summary: "Say why a skill doesn't load or fire, in each harness on this machine",
  options: {
    format: {
      choices: ['pretty', 'json'],
      default: 'pretty',
      requiresArg: true,
      value: 'NAME',
      describe: 'How to print the report',
    },
    'context-window': {
      type: 'number',
      requiresArg: true,
      value: 'N',
      describe: "Your model's window in tokens (default: that of each harness's default model)",
    },
  },
  examples: [
    ['doctor', 'Every skill of your home, this project and your plugins'],
    ['doctor pdf', "One skill's story, wherever it is"],
    ['doctor --profile codex', 'One harness alone'],
  ],
  async run(flags, [name]) {
    const [{ runDoctor }, { prettyDoctor }] = await Promise.all([
      import('./run.js'),
      import('./output.js'),
    ]);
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
