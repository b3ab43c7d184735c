import GithubSlugger from 'github-slugger';
import {
  byteSize,
  lastStartingBy,
  type Link,
  memoize,
  once,
  type Region,
  type Section,
} from '../kit/index.js';
import { type Block, mayDefine } from './blocks.js';
import { type Facts, type Heading, isUrl, readFacts } from './facts.js';

/** The questions that need a parse. Each has remark see only the blocks that could answer it. */
export interface Outline {
  sections(): readonly Section[];
  sectionsOver(bytes: number): Section[];
  links(where?: (target: string) => boolean): Link[];
  slugs(): ReadonlySet<string>;
  hasAnchor(fragment: string): boolean;
  regionAt(offset: number): Region;
}

const MAY_HOLD_HEADING = /^[ \t>*+\d.)-]*#|\S[ \t]*(?:\r\n?|\n)[ \t>]*(?:=+|-+)[ \t]*$/m;
const MAY_HOLD_ID = /\s(?:id|name)[ \t]{0,9}=/i;
/** Where a destination may start. It is captured when it is so plain that remark would read the same. */
const LINK_START = /\]\((?:([^\s()<>\\&]{1,1000})(?=[) ]))?|\s(?:href|src)[ \t]{0,9}=/gi;

export function outlineOf(
  file: string,
  text: string,
  bodyStart: number,
  split: () => readonly Block[],
): Outline {
  const blocks = once(split);
  const factsOf = memoize(({ start, end }: Block) => readFacts(file, text, start, end));
  const blockAt = (offset: number): Block | undefined =>
    blocks()[lastStartingBy(blocks(), offset, ({ start }) => start)];
  const factsWhere = (test: (source: string) => boolean): Facts[] =>
    blocks()
      .filter(({ start, end, fenced }) => !fenced && test(text.slice(start, end)))
      .map(factsOf);

  const headings = once(() => {
    const slugger = new GithubSlugger();
    return factsWhere((source) => MAY_HOLD_HEADING.test(source))
      .flatMap((facts) => facts.headings)
      .map((heading) => ({ heading, slug: slugger.slug(heading.title) }));
  });
  const sections = once(() =>
    toSections(
      text,
      headings().filter(({ heading }) => heading.isTopLevel),
    ),
  );
  const slugs = once(() => new Set(headings().map(({ slug }) => slug)));
  const ids = once(
    () => new Set(factsWhere((source) => MAY_HOLD_ID.test(source)).flatMap((facts) => facts.ids)),
  );

  const linkStarts = once(() =>
    [...text.matchAll(LINK_START)].filter(
      ({ index }) => index >= bodyStart - 1 && !isUrl(text.slice(index + 2, index + 50)),
    ),
  );
  const hasDefinition = once(() => mayDefine(text) && blocks().length === 1);

  return {
    sections,
    slugs,
    sectionsOver(bytes) {
      // A heading that the scan cannot see only makes a section shorter.
      const cuts = blocks()
        .filter(({ start }) => /^##?[ \t]/.test(text.slice(start, start + 3)))
        .map(({ start }) => start);
      const mayExceed = [bodyStart, ...cuts].some(
        (start, index) => byteSize(text.slice(start, cuts[index])) > bytes,
      );
      return mayExceed
        ? sections().filter((section) => section.depth === 2 && section.bytes > bytes)
        : [];
    },
    links(where = () => true) {
      const wanted = linkStarts().filter(([, plain]) => plain === undefined || where(plain));
      const candidates = hasDefinition() ? blocks() : wanted.map(({ index }) => blockAt(index + 1));
      return [...new Set(candidates)]
        .flatMap((block) => (block && !block.fenced ? factsOf(block).links : []))
        .filter(({ target }) => where(target));
    },
    hasAnchor: (fragment) => slugs().has(fragment.toLowerCase()) || ids().has(fragment),
    regionAt(offset) {
      const block = blockAt(offset);
      if (!block) return { file, start: 0, end: bodyStart, kind: 'frontmatter', inLink: false };
      const { regions, linkSpans } = factsOf(block);
      const inLink = enclosing(linkSpans, offset) !== undefined;
      return {
        file,
        start: offset,
        end: offset,
        kind: 'prose',
        ...enclosing(regions, offset),
        inLink,
      };
    },
  };
}

function enclosing<T extends { start: number; end: number }>(
  spans: readonly T[],
  offset: number,
): T | undefined {
  const span = spans[lastStartingBy(spans, offset, ({ start }) => start)];
  return span && offset < span.end ? span : undefined;
}

function toSections(
  text: string,
  headings: readonly { heading: Heading; slug: string }[],
): Section[] {
  // Walking backwards, where the next heading of each depth or less starts.
  const nextStart = new Array<number>(7).fill(text.length);
  const sections = headings
    .toReversed()
    .map(({ heading: { file, start, end: headingEnd, depth, title }, slug }): Section => {
      const end = nextStart[depth] ?? text.length;
      nextStart.fill(start, depth);
      return {
        file,
        start,
        end,
        depth,
        title,
        slug,
        heading: { file, start, end: headingEnd },
        bytes: byteSize(text.slice(start, end)),
      };
    });
  return sections.reverse();
}
