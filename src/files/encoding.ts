import { isUtf8 } from 'node:buffer';
import type { Encoding, TextFile } from '../model/index.js';
import { quote, SkillsError } from '../util/index.js';

type Decoded = Omit<TextFile, 'path'>;

// Windows-1252 differs from Latin-1 only in 0x80 to 0x9F. Node's own decoder for it varies by version.
const WINDOWS_HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

export function decode(content: Uint8Array): Decoded {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const wide = wideEncoding(bytes);
  if (wide) {
    const text = (wide === 'utf-16le' ? bytes : Buffer.from(bytes).swap16()).toString('utf16le');
    if (!text.includes('\0')) return withoutBom(text, wide);
  }
  if (bytes.includes(0)) return unreadable('is binary: it holds NUL bytes');
  if (isUtf8(bytes)) return withoutBom(bytes.toString('utf8'), 'utf-8');

  const bom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const text = bytes
    .toString('latin1', bom ? 3 : 0)
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_HIGH.charAt(character.charCodeAt(0) - 0x80));
  return { text, encoding: 'windows-1252', bom };
}

export function unreadable(reason: string): Decoded {
  return { text: '', encoding: 'utf-8', bom: false, unreadable: reason };
}

/** New text for a file, in the encoding that the file has. */
export function encode(text: string, { path, encoding, bom }: TextFile): Uint8Array {
  const mark = bom ? '\ufeff' : '';
  if (encoding === 'utf-8') return Buffer.from(mark + text);
  if (encoding === 'utf-16le') return Buffer.from(mark + text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(mark + text, 'utf16le').swap16();

  const narrow = text.replace(/[\u0100-\u{10ffff}]/gu, (character) => {
    const index = WINDOWS_HIGH.indexOf(character);
    if (index >= 0) return String.fromCharCode(0x80 + index);
    throw new SkillsError(
      `${quote(path)} is not UTF-8 and cannot hold ${quote(character)}. Save it as UTF-8 first.`,
    );
  });
  return Buffer.concat([Buffer.from(mark), Buffer.from(narrow, 'latin1')]);
}

function withoutBom(text: string, encoding: Encoding): Decoded {
  const bom = text.startsWith('\ufeff');
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

function wideEncoding(bytes: Buffer): Encoding | undefined {
  if (bytes.length < 2 || bytes.length % 2 === 1) return undefined;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no mark, Markdown and JSON still open with ASCII, in which every other byte is NUL.
  if (bytes.length < 8) return undefined;
  const opensWithAscii = (low: number): boolean =>
    [0, 2, 4].every(
      (at) =>
        bytes[at + 1 - low] === 0 && /[\t\n\r -~]/.test(String.fromCharCode(bytes[at + low] ?? 0)),
    );
  if (opensWithAscii(0)) return 'utf-16le';
  return opensWithAscii(1) ? 'utf-16be' : undefined;
}
