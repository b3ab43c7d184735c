import { jsonText } from '../../report/text.js';
import { defineCommand, type Formats, takesNumber } from '../command.js';
import type { runDoctor } from './run.js';

const formats: Formats<ReturnType<typeof runDoctor> & { name?: string }> = {
  pretty: async ({ report, ...view }, screen) =>
    (await import('./output.js')).prettyDoctor(report, { ...view, ...screen }),
  json: ({ report }) => jsonText(report),
};

export default defineCommand({
  name: 'doctor',
  group: 'inspect',
  operands: '[name]',
  summary: "Say why a skill doesn't load or fire, in each harness on this machine",
  options: {
    'context-window': takesNumber(
      'N',
      "Your model's window in tokens (default: that of each harness's default model)",
    ),
  },
  formats,
  examples: [
    ['doctor', 'Every skill of your home, this project and your plugins'],
    ['doctor pdf', "One skill's story, wherever it is"],
    ['doctor --profile codex', 'One harness alone'],
  ],
  async run(flags, [name], printer) {
    const { runDoctor } = await import('./run.js');
    const { report, friendly } = runDoctor(flags, name);
    await printer.print({ report, friendly, name });

    const rows = report.harnesses.flatMap(({ skills }) => skills);
    const isReadByNone = name !== undefined && rows.length === 0;
    return isReadByNone || rows.some(({ status }) => status === 'not-loaded') ? 1 : 0;
  },
});
