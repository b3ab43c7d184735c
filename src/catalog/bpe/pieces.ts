// A vocabulary's pattern cuts text into pieces, roughly words, and no token spans two of them.
import { once, requireLibrary } from '../../util/index.js';

export interface Patterns {
  /** The same pattern for ASCII text alone, where it is five times as fast. */
  readonly ascii: RegExp;
  readonly unicode: () => RegExp;
}

type LibraryPattern = `${'O200K' | 'CL100K'}_TOKEN_SPLIT_REGEX`;

const CONTRACTION = "'(?:[sdmtSDMT]|[lL][lL]|[vrVR][eE])";
const BEFORE_WORD = /[^\r\nA-Za-z\d]?/.source;

export const PATTERNS = {
  o200k_base: patterns('O200K_TOKEN_SPLIT_REGEX', [
    `${BEFORE_WORD}(?:[A-Z]*[a-z]+|[A-Z]+)(?:${CONTRACTION})?`,
    /\d{1,3}/.source,
    / ?[^\sA-Za-z\d]+[\r\n/]*/.source,
    /\s*[\r\n]+|\s+(?!\S)|\s+/.source,
  ]),
  cl100k_base: patterns('CL100K_TOKEN_SPLIT_REGEX', [
    CONTRACTION,
    `${BEFORE_WORD}[A-Za-z]+`,
    /\d{1,3}/.source,
    / ?[^\sA-Za-z\d]+[\r\n]*/.source,
    /\s+$|\s*[\r\n]|\s+(?!\S)|\s/.source,
  ]),
};

function patterns(nameInLibrary: LibraryPattern, asciiChoices: readonly string[]): Patterns {
  return {
    ascii: new RegExp(asciiChoices.join('|'), 'y'),
    unicode: once(() => {
      const library = requireLibrary('gpt-tokenizer/encodingParams/constants');
      const { source, flags } = (library as Record<LibraryPattern, RegExp>)[nameInLibrary];
      return new RegExp(source, `${flags}y`);
    }),
  };
}

const NOT_ASCII = /[\x80-\uffff]/g;

/** Calls `visit` with where each piece starts and ends in the text's UTF-8 bytes. */
export function forEachPiece(
  text: string,
  { ascii, unicode }: Patterns,
  visit: (start: number, end: number) => void,
): void {
  let at = 0;
  let byte = 0;
  while (at < text.length) {
    NOT_ASCII.lastIndex = at;
    const notAscii = NOT_ASCII.exec(text)?.index ?? text.length;
    const asciiEnd = notAscii === text.length ? notAscii : lastWordEnd(text, at, notAscii);
    while (at < text.length && at <= notAscii) {
      const isAscii = at < asciiEnd;
      const pattern = isAscii ? ascii : unicode();
      pattern.lastIndex = at;
      // Every character starts some piece, so this matches.
      pattern.test(text);
      const end = pattern.lastIndex;
      const size = isAscii ? end - at : Buffer.byteLength(text.slice(at, end));
      visit(byte, byte + size);
      at = end;
      byte += size;
    }
  }
}

const SPACE = 0x20;

/** No pattern looks past a space that follows a visible character. */
function lastWordEnd(text: string, start: number, end: number): number {
  let at = end;
  while (at > start && !(text.charCodeAt(at) === SPACE && text.charCodeAt(at - 1) > SPACE)) at--;
  return at;
}
