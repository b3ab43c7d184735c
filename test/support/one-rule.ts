// Looks at what one rule makes of a small tree.
import { type Files, findings, map, type Options } from './memory.js';

export const MAP = 'skills/tea/SKILL.md';

/** The skill `tea`, whose body starts on line 5, with more files named from its folder. */
export function tea(body: string, files: Files = {}): Files {
  const own = Object.entries(files).map(([name, content]) => [`skills/tea/${name}`, content]);
  return { [MAP]: map('tea', { body }), ...Object.fromEntries(own) };
}

export function oneRule(id: string) {
  const found = (files: Files, options?: Options) =>
    findings(files, options).filter(({ rule }) => rule === id);
  return {
    found,
    /** As "file:line:column-line:column message", with `tea`'s files named from its folder. */
    marks: (files: Files, options?: Options) =>
      found(files, options).map(
        ({ file, line, column, endLine, endColumn, message }) =>
          `${file.replace(/^skills\/tea\//, '')}:${line}:${column}-${endLine}:${endColumn} ${message}`,
      ),
    helps: (files: Files) => found(files).map(({ help }) => help),
  };
}
