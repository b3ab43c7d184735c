import type { ListedSkill } from '../../catalog/registry-types.js';
import { withPlugin } from '../../model/index.js';
import { markdownTable } from '../../report/markdown-table.js';
import { alignedRows, type Screen } from '../../report/terminal.js';
import { joinBlocks, markdownText, plainLine } from '../../report/text.js';
import { count } from '../../util/index.js';

export function prettyList(
  skills: readonly ListedSkill[],
  { colors, columns = 100 }: Screen,
): string {
  const cells = skills.map(({ name, plugin, layer, description }) => [
    colors.bold(plainLine(withPlugin(name, plugin))),
    colors.dim(layer),
    plainLine(description),
  ]);
  const rows = alignedRows(cells, columns, true);
  const lines = skills.flatMap(({ shadows, hidden, trust, command }, index) => {
    const notes = [
      ...(trust ? [trust] : []),
      ...(command ? ['a command file'] : []),
      ...(hidden ? ['the model is not told of it'] : []),
      ...shadows.map((path) => `shadows ${path}`),
    ];
    const note = colors.yellow(plainLine(notes.join('; ')));
    return [rows[index] ?? '', ...(notes.length > 0 ? [`  ${note}`] : [])];
  });
  return joinBlocks([lines, [count(skills.length, 'skill')]]);
}

/** An inventory for a README. */
export function markdownList(rows: readonly ListedSkill[]): string {
  const address = (path: string): string =>
    encodeURI(path).replace(/[()#?]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  const cells = rows.map(({ name, description, path, layer }) => {
    const label = path === null ? markdownText(name) : `[${markdownText(name)}](${address(path)})`;
    return [label, markdownText(description), layer];
  });
  return markdownTable(['Skill', 'Description', 'Layer'], cells);
}
