// Stands in for src/parse/markdown/outline.ts. It has remark parse the whole body and takes no short cut,
// so whatever differs from it is a fault of the block scan.
import GithubSlugger from 'github-slugger';
import { readFacts } from '../../src/parse/markdown/facts.js';
import type { Outline } from '../../src/parse/markdown/outline.js';
import { byteSize, once } from '../../src/util/index.js';

export function outlineOf(file: string, text: string, bodyStart: number): Outline {
  const facts = once(() => readFacts(file, text, bodyStart, text.length));
  const headings = once(() => {
    const slugger = new GithubSlugger();
    return facts().headings.map((heading) => ({ ...heading, slug: slugger.slug(heading.title) }));
  });
  const slugs = once(() => new Set(headings().map(({ slug }) => slug)));
  const sections = once(() =>
    headings()
      .filter(({ isTopLevel }) => isTopLevel)
      .map(({ start, end: headingEnd, depth, title, slug }, index, all) => {
        const end = all.slice(index + 1).find((next) => next.depth <= depth)?.start ?? text.length;
        const heading = { file, start, end: headingEnd };
        return {
          file,
          start,
          end,
          depth,
          title,
          heading,
          bytes: byteSize(text.slice(start, end)),
          slug,
        };
      }),
  );

  return {
    headings: () => ({
      sections: (deepest) => sections().filter(({ depth }) => depth <= deepest),
      mayHaveSectionOver: () => true,
      slugs,
      hasSlug: (fragment) => slugs().has(fragment),
    }),
    links: (where = () => true) => facts().links.filter(({ target }) => where(target)),
    hasId: (id) => facts().ids.includes(id),
    regionAt(offset) {
      if (offset < bodyStart)
        return { file, start: 0, end: bodyStart, kind: 'frontmatter', inLink: false };
      const holds = ({ start, end }) => start <= offset && offset < end;
      return {
        file,
        start: offset,
        end: offset,
        kind: 'prose',
        ...facts().regions.find(holds),
        inLink: facts().linkSpans.some(holds),
      };
    },
  };
}
