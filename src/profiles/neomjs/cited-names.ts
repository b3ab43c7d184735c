// Skills' names outside the skills, which neither of neomjs's own lints checks.
import type { Document } from '../../model/index.js';
import {
  encloses,
  isMarkdown,
  isOutsideProject,
  joinPath,
  type Located,
} from '../../util/index.js';
import type { ProjectReader } from '../profile.js';

const NAME = '[a-z0-9]+(?:-[a-z0-9]+)*';
/** "the `pull-request` skill" */
const MANDATE = new RegExp(
  String.raw`(?<=\b[Tt]he\s{1,9}\*{0,2}\x60)${NAME}(?=\x60\*{0,2}\s+skill\b)`,
  'g',
);
/** The name that opens a row of a table. */
const FIRST_CELL = new RegExp(String.raw`(?<=^\|[ *[]{0,9}\x60)${NAME}(?=\x60)`, 'gm');
const SKILL_TABLE = /^\|[ *]*Skill[ *]*\|.*(?:\r?\n\|.*)*/gm;

/** @param docs The manifest's docs targets. */
export function citedNames(
  base: string,
  docs: readonly string[],
  reader: ProjectReader,
): Located<string>[] {
  const existing = (paths: readonly string[]): Document[] =>
    [...new Set(paths.flatMap((path) => reader.tree.resolve(path)?.real ?? []))]
      .filter((path) => isMarkdown(path) && !isOutsideProject(path))
      .map((path) => reader.document(path));
  return [
    ...existing([joinPath(base, 'AGENTS.md')]).flatMap((guide) => namesIn(guide, MANDATE)),
    ...existing(docs).flatMap(inventoryOf),
  ];
}

function namesIn(document: Document, pattern: RegExp): Located<string>[] {
  return document
    .find(pattern)
    .filter(({ region }) => region.kind === 'inline-code')
    .map(({ file, start, end, text }) => ({ file, start, end, value: text }));
}

function inventoryOf(document: Document): Located<string>[] {
  if (!/skill inventory/i.test(document.text)) return [];
  const sections = document.sections.filter(({ title }) => /skill inventory/i.test(title));
  const tables = document
    .find(SKILL_TABLE)
    .filter(({ start }) => sections.some((section) => encloses(section, start)));
  return namesIn(document, FIRST_CELL).filter(({ start }) =>
    tables.some((table) => encloses(table, start)),
  );
}
