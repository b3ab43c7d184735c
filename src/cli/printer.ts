import type { Command, Printer } from '../commands/command.js';
import { colorsFor, print } from '../report/output.js';
import { extension } from '../util/index.js';

const FORMAT_BY_EXTENSION = new Map(
  Object.entries({ '.json': 'json', '.sarif': 'sarif', '.md': 'markdown', '.html': 'html' }),
);

/** Without `--format`, the ending of the `--output` file chooses the format. */
export function printerFor({ formats }: Command, flags: Record<string, unknown>): Printer<never> {
  const file = typeof flags.output === 'string' ? flags.output : undefined;
  const wanted = flags.format ?? FORMAT_BY_EXTENSION.get(extension(file ?? ''));
  const format = Object.keys(formats ?? {}).find((name) => name === wanted) ?? 'pretty';
  const render = formats?.[format] ?? String;
  return {
    format,
    async print(result) {
      const columns = (file === undefined && process.stdout.columns) || undefined;
      print(await render(result, { colors: colorsFor(file), columns }), file);
    },
  };
}
