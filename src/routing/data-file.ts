// JSON, JSON Lines and YAML as plain values. Positions are worked out only to report a fault.
import { firstUndecoded, type TextFile } from '../model/index.js';
import { type Keys, parseJson } from '../parse/json-file.js';
import { parseYamlFile } from '../parse/yaml-file.js';
import { extension, positionsIn, reasonOf, SkillsError } from '../util/index.js';

export interface DataFile {
  readonly value: unknown;
  /** An error that names the file, and the line of the value at `keys` or the nearest above it. */
  faultAt(keys: Keys, message: string): SkillsError;
  /** Whether YAML has dropped words from the text at `keys`, as it does from `#12` on in `fix #12 now`. */
  isCut?(keys: Keys): boolean;
}

const READERS = new Map([
  ['.json', readJson],
  ['.jsonl', readJsonLines],
  ['.yaml', readYaml],
  ['.yml', readYaml],
]);

export function isDataFile(path: string): boolean {
  return READERS.has(extension(path));
}

/** Throws if the file is damaged. */
export function readData(file: TextFile): DataFile {
  if (file.unreadable) throw fault(file, 0, `The file ${file.unreadable}`);
  const undecoded = firstUndecoded(file);
  if (undecoded >= 0)
    throw fault(file, undecoded, 'This is not valid UTF-8. Save the file as UTF-8');
  if (file.text.trim() === '') throw fault(file, 0, 'The file is empty');
  return (READERS.get(extension(file.path)) ?? readJson)(file);
}

function fault({ path, text }: TextFile, offset: number, message: string): SkillsError {
  const { line, column } = positionsIn(text)(offset);
  return new SkillsError(`${path}:${line}:${column}: ${message}.`, { code: 'file' });
}

function readJson(file: TextFile, text = file.text, offset = 0): DataFile {
  const located = (): ReturnType<typeof parseJson> => parseJson({ ...file, text });
  try {
    return {
      value: JSON.parse(text),
      faultAt: (keys, message) => fault(file, offset + located().locate(keys).start, message),
    };
  } catch (error) {
    const found = located().fault;
    throw fault(file, offset + (found?.at.start ?? 0), found?.message ?? reasonOf(error));
  }
}

function readJsonLines(file: TextFile): DataFile {
  const lines = Array.from(file.text.matchAll(/\S[^\r\n]*/g), (line) =>
    readJson(file, line[0], line.index),
  );
  return {
    value: lines.map(({ value }) => value),
    faultAt: ([index, ...keys], message) =>
      lines[Number(index)]?.faultAt(keys, message) ?? fault(file, 0, message),
  };
}

function readYaml(file: TextFile): DataFile {
  const yaml = parseYamlFile(file);
  if (yaml.fault) throw fault(file, yaml.fault.at.start, `Not valid YAML: ${yaml.fault.message}`);
  return {
    value: yaml.value,
    faultAt: (keys, message) => fault(file, yaml.locate(keys).start, message),
    isCut(keys) {
      const { start, end } = yaml.locate(keys);
      if (/["'|>]/.test(file.text.charAt(start))) return false;
      // A first `!word` is read as a tag. People put a space after the `#` of a real comment.
      const before = file.text.slice(file.text.lastIndexOf('\n', start) + 1, start);
      return /\s![^!\s]\S* +$/.test(before) || /^[ \t]+#\S/.test(file.text.slice(end, end + 100));
    },
  };
}
