/** A stretch of a file's decoded text, in UTF-16 offsets. Paths are relative to the project. */
export interface Span {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

/** A value, and where it is written. */
export interface Located<T> extends Span {
  readonly value: T;
}

export function wholeFile(file: string): Span {
  return { file, start: 0, end: 0 };
}

export function spanOfMatch(file: string, match: RegExpExecArray, offset = 0): Span {
  const start = offset + match.index;
  return { file, start, end: start + match[0].length };
}

export function encloses(outer: Omit<Span, 'file'>, offset: number): boolean {
  return outer.start <= offset && offset < outer.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.file === b.file && a.start < b.end && b.start < a.end;
}
