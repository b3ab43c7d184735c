import {
  byteSize,
  count,
  defineRule,
  formatNumber,
  largestFirst,
  limitOption,
  quote,
  relativePath,
  sampleConfig,
  sampleMap,
  sum,
} from '../src/kit/index.js';

interface Passage {
  readonly start: number;
  readonly end: number;
  readonly bytes: number;
}

/** Any shared run of twice this many characters holds one of the Map's windows whole. */
const WINDOW = 48;
const BASE = 16_777_619;
/** Repetitive text can match everywhere and still never be long enough. */
const MOST_NEAR_MATCHES = 2000;

const step =
  'Open the form, fill in each field from the data that the user gave, flatten it, and save it under a new name beside the original.';
const small = {
  ...sampleConfig('map-repeats-atlas', ['warning', { bytes: 120 }]),
  'skills/pdf/forms.md': `${step}\n`,
};

export default defineRule({
  id: 'map-repeats-atlas',
  severity: 'warning',
  docs: {
    summary: 'No passage stands in both the Map and an Atlas file that it leads to.',
    why: 'It is paid for twice, and the two copies drift apart. Line wrapping and indentation are ignored.',
    bad: {
      ...small,
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: `Read \`forms.md\`.\n\n${step}` }),
    },
    good: { ...small, 'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'Read `forms.md`.' }) },
  },
  options: {
    schema: { bytes: { ...limitOption('The shortest passage that counts.'), minimum: 120 } },
    defaults: { bytes: 400 },
  },
  check({ skill, options, report }) {
    const { map } = skill;
    const reached = skill.atlas.filter(({ path }) => skill.hops.has(path));
    if (reached.length === 0) return;
    const windows = new Map<number, number>();
    eachWindow(map.text, map.bodyStart, (hash, end, index) => {
      if (index % WINDOW === 0 && !windows.has(hash)) windows.set(hash, end);
    });

    const reported = new Set<number>();
    for (const page of reached) {
      const passages = sharedPassages(
        map.text,
        map.bodyStart,
        windows,
        page.text,
        options.bytes,
      ).filter(({ start }) => !reported.has(start));
      const [longest] = largestFirst(passages, ({ bytes }) => bytes);
      if (!longest) continue;
      for (const { start } of passages) reported.add(start);
      const name = relativePath(skill.dir, page.path);
      const bytes = sum(passages, (passage) => passage.bytes);
      report({
        at: { file: map.path, start: longest.start, end: longest.end },
        subject: name,
        measures: { bytes },
        message: `${passages.length > 1 ? `${count(passages.length, 'passage')} (${formatNumber(bytes)} bytes, the longest here) also stand` : `This passage of ${formatNumber(bytes)} bytes also stands`} in ${quote(name)}`,
        help: 'Keep the text in one of the two files',
      });
    }
  },
});

/** A rolling hash of every run of WINDOW characters, not counting white space. */
function eachWindow(
  text: string,
  from: number,
  visit: (hash: number, end: number, index: number) => void,
): void {
  const recent = new Int32Array(WINDOW);
  let outgoing = 1;
  for (let power = 0; power < WINDOW; power++) outgoing = Math.imul(outgoing, BASE);
  let [hash, seen, slot] = [0, 0, 0];
  for (let offset = from; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code <= 32) continue;
    hash = (Math.imul(hash, BASE) + code - Math.imul(recent[slot] ?? 0, outgoing)) | 0;
    recent[slot] = code;
    slot = slot === WINDOW - 1 ? 0 : slot + 1;
    if (++seen >= WINDOW) visit(hash, offset + 1, seen);
  }
}

function sharedPassages(
  map: string,
  bodyStart: number,
  windows: ReadonlyMap<number, number>,
  page: string,
  shortest: number,
): Passage[] {
  // Testing one byte first is much faster than asking the Map at every character.
  const sieve = new Uint8Array(1 << 14);
  for (const hash of windows.keys()) sieve[hash >>> 18] = 1;

  const passages = new Map<number, Passage>();
  let [covered, attempts] = [0, 0];
  eachWindow(page, 0, (hash, pageEnd) => {
    const mapEnd = sieve[hash >>> 18] === 1 && pageEnd > covered ? windows.get(hash) : undefined;
    if (mapEnd === undefined || attempts++ > MOST_NEAR_MATCHES) return;
    const [first] = agreeUntil(map, mapEnd - 1, page, pageEnd - 1, -1);
    const [last, pageLast] = agreeUntil(map, mapEnd - 1, page, pageEnd - 1, 1);
    covered = pageLast + 1;
    const from = Math.max(first, bodyStart);
    // A stray full stop from the line above is not where the passage starts.
    const start =
      from +
      (/^(?:.{0,20}(?:\r?\n)+)?\s*/.exec(map.slice(from, from + 100))?.[0].length ?? 0) *
        Number(map[from - 1] !== '\n');
    const text = map.slice(start, last + 1);
    const hasWords = (text.match(/\p{L}/gu)?.length ?? 0) * 4 > text.replace(/\s+/g, ' ').length;
    if (byteSize(text) >= shortest && hasWords)
      passages.set(start, { start, end: last + 1, bytes: byteSize(text) });
  });
  return [...passages.values()];
}

/** The last offsets at which two texts agree, walking one way and skipping white space. */
function agreeUntil(
  a: string,
  inA: number,
  b: string,
  inB: number,
  direction: 1 | -1,
): [number, number] {
  let agreed: [number, number] = [inA, inB];
  for (let [i, j] = agreed; a[i] !== undefined && a[i] === b[j];) {
    agreed = [i, j];
    do i += direction;
    while (a.charCodeAt(i) <= 32);
    do j += direction;
    while (b.charCodeAt(j) <= 32);
  }
  return agreed;
}
