// What a key, a link or a path that is still being typed could go on to be.
import {
  type CompletionItem,
  CompletionItemKind,
  type TextDocumentPositionParams,
  TextEdit,
} from 'vscode-languageserver';
import type { Document, Skill, Workspace } from '../model/index.js';
import { linkDestination, splitDestination } from '../references/index.js';
import {
  dirName,
  groupBy,
  isMarkdown,
  joinPath,
  listOf,
  percentDecoded,
  relativePath,
} from '../util/index.js';
import type { Cursor } from './session.js';

/** `[text](`, `[label]: ` or `href="`, and the destination so far. */
const OPEN_LINK = /(?:\]\(|^ {0,3}\[[^\]]+\]: *|\b(?:href|src)=")([^\s()<>"]*)$/;
/** A path so far: after an opening backtick, or anywhere once it has a folder. */
const OPEN_PATH = /(?<=(?:^|[\s(])`)[\w./-]*$|(?<![\w./:-])[\w.-]+\/[\w./-]*$/;

const { File, Property, Reference } = CompletionItemKind;

export function completionsAt(
  { workspace, path, document, offset }: Cursor,
  { position }: TextDocumentPositionParams,
): CompletionItem[] {
  const skill = workspace.skillAt(path);
  if (!skill || !isMarkdown(path)) return [];
  const line = document.getText({ start: { ...position, character: 0 }, end: position });
  const over = (typed: string, text: string): TextEdit =>
    TextEdit.replace({ start: document.positionAt(offset - typed.length), end: position }, text);

  if (offset < frontmatterEnd(workspace.files.document(path))) {
    const isAtKey = path === skill.path && position.line > 0 && /^(?!-)[\w-]*$/.test(line);
    return (isAtKey ? missingKeys(skill, workspace) : []).map(([label, readers]) => {
      const detail = `Read by ${listOf(readers, 6)}`;
      return { label, kind: Property, detail, textEdit: over(line, `${label}: `) };
    });
  }

  const before = line.slice(-1000);
  const link = OPEN_LINK.exec(before)?.[1];
  const { file, hash } = splitDestination(link ?? '');
  if (hash !== '') {
    const target = file === '' ? path : joinPath(dirName(path), percentDecoded(file));
    const slugs = isMarkdown(target) ? workspace.files.document(target).slugs : [];
    return slugs.map((label) => ({ label, kind: Reference, textEdit: over(hash.slice(1), label) }));
  }
  const typed = link ?? OPEN_PATH.exec(before)?.[0];
  if (typed === undefined) return [];
  const others = skill.files.filter((other) => other.path !== path);
  return others.map(({ name, path: other }) => {
    // An agent reads a path in prose or a command from the skill's folder.
    const route = link === undefined ? name : linkDestination(relativePath(dirName(path), other));
    const label = typed.startsWith('./') ? `./${route}` : route;
    return { label, kind: File, textEdit: over(typed, label) };
  });
}

/**
 * Where the frontmatter ends. While unclosed, it is taken to reach the first heading, or past the
 * end of the file.
 */
function frontmatterEnd({ frontmatter, bodyStart, text }: Document): number {
  if (frontmatter.status !== 'unclosed') return bodyStart;
  return /(?<=\n\r?\n)#/.exec(text)?.index ?? Infinity;
}

/** Each key, with those who read it. */
function missingKeys({ map, views }: Skill, { teamKeys }: Workspace): [string, string[]][] {
  // A key that is half typed makes the YAML invalid, so the present ones are taken from the text.
  const present = new Set(map.text.slice(0, frontmatterEnd(map)).match(/^[\w-]+(?=:)/gm));
  const known = [
    ...views.flatMap(({ harness }) => harness.keys.map((key) => ({ key, reader: harness.id }))),
    ...teamKeys.map((key) => ({ key, reader: "the config's schema" })),
  ];
  return [...groupBy(known, ({ key }) => key)]
    .filter(([key]) => !present.has(key))
    .map(([key, group]) => [key, [...new Set(group.map(({ reader }) => reader))]]);
}
