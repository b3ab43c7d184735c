// Looks at what one rule makes of a small tree.
import { type Files, findings, map, type Options } from './memory.js';

export const MAP = 'skills/tea/SKILL.md';

/** The skill `tea`, whose body starts on line 5, with more files named from its folder. */
export function tea(body: string, files: Files = {}): Files {
  const own = Object.entries(files).map(([name, content]) => [`skills/tea/${name}`, content]);
  return { [MAP]: map('tea', { body }), ...Object.fromEntries(own) };
}

/** A skill in this folder, named after it unless told otherwise. */
export const skillIn = (dir: string, name = dir.split('/').at(-1)): Files => ({
  [`${dir}/SKILL.md`]: map(name, { description: `Use when in ${dir}.` }),
});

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
    /** As "file:line message". */
    lines: (files: Files, options?: Options) =>
      found(files, options).map(({ file, line, message }) => `${file}:${line} ${message}`),
    helps: (files: Files) => found(files).map(({ help }) => help),
  };
}
