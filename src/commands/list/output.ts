import type { ListedSkill } from '../../catalog/registry-types.js';
import { markdownTable } from '../../report/markdown-table.js';
import { type Colors, padEnd, truncate, widthOf } from '../../report/terminal.js';
import { markdownText, plainLine } from '../../report/text.js';
import { count } from '../../util/index.js';

const WIDEST_NAME = 44;

export function prettyList(
  skills: readonly ListedSkill[],
  colors: Colors,
  columns: number,
): string {
  const rows = skills.map((row) =>
    row.plugin === undefined ? row : { ...row, name: `${row.plugin}:${row.name}` },
  );
  const widest = (cells: readonly string[]): number =>
    cells.reduce((most, cell) => Math.max(most, widthOf(cell)), 0);
  const nameWidth = Math.min(widest(rows.map(({ name }) => plainLine(name))), WIDEST_NAME);
  const layerWidth = widest(rows.map(({ layer }) => layer));
  const room = Math.max(columns - nameWidth - layerWidth - 4, 20);

  const lines = rows.flatMap(({ name, description, layer, shadows, hidden, trust, command }) => {
    const notes = [
      ...(trust ? [trust] : []),
      ...(command ? ['a command'] : []),
      ...(hidden ? ['not in the catalog'] : []),
      ...shadows.map((path) => `shadows ${path}`),
    ];
    return [
      `${colors.bold(padEnd(plainLine(name), nameWidth))}  ${colors.dim(padEnd(layer, layerWidth))}  ${truncate(plainLine(description), room)}`.trimEnd(),
      ...(notes.length > 0 ? [`  ${colors.yellow(plainLine(notes.join('; ')))}`] : []),
    ];
  });
  return [...lines, ...(rows.length > 0 ? [''] : []), count(rows.length, 'skill')].join('\n');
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
