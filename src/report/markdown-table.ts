// Cells arrive as Markdown, so a skill's text in one must have been through `markdownText`.

export function markdownRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/** @param isNumeric Whether the column at an index is aligned to the right. */
export function markdownTable(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
  isNumeric: (column: number) => boolean = () => false,
): string {
  const rule = headings.map((_, column) => (isNumeric(column) ? '---:' : '---'));
  return [headings, rule, ...rows].map(markdownRow).join('\n');
}
