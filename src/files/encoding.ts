import { isUtf8 } from 'node:buffer';
import type { Encoding, TextFile, UnreadableKind } from '../model/index.js';
import { memoize } from '../util/index.js';
import { cannotEdit } from './errors.js';
import type { Decoded } from './source.js';

const BYTE_ORDER_MARKS: readonly [Encoding, number[]][] = [
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];

const decoderOf = memoize((encoding: Encoding) => new TextDecoder(encoding));

/** Reads bytes as UTF-8, or as their byte order mark says. What is invalid becomes U+FFFD. */
export function decode(bytes: Uint8Array): Decoded {
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  const encoding = marked?.[0] ?? 'utf-8';
  const text = decoderOf(encoding).decode(bytes);
  if (text.includes('\0')) return unreadable('is binary: it holds NUL bytes', 'binary');
  const isLegacy = encoding === 'utf-8' && !isUtf8(bytes);
  return { text, encoding: isLegacy ? 'windows-1252' : encoding, bom: marked !== undefined };
}

export function unreadable(reason: string, kind: UnreadableKind = 'access'): Decoded {
  return { text: '', encoding: 'utf-8', bom: false, unreadable: reason, unreadableKind: kind };
}

/** New text for a file, which keeps its byte order mark. Only UTF-8 is ever written. */
export function encode(text: string, { path, encoding, bom }: TextFile): Uint8Array {
  if (encoding === 'utf-8') return Buffer.from(bom ? `\ufeff${text}` : text);
  throw cannotEdit(path, 'is not UTF-8', ' Save it as UTF-8 first.');
}
