import { slug } from 'github-slugger';
import { splitBlocks } from '../../src/parse/markdown/blocks.js';
import { readDocument } from '../../src/parse/markdown/document.js';
import { outlineOf } from '../../src/parse/markdown/outline.js';
import { outlineOf as wholeOutlineOf } from './whole-outline.js';

export const documentOf = (text: string, path = 'page.md') =>
  readDocument({ path, text, encoding: 'utf-8', bom: false }, (counted) => counted.length);

/** Every answer about a text, first from the block scan and then from one parse of all of it. */
export function bothReadings(text: string) {
  const { path, bodyStart } = documentOf(text);
  const whole = wholeOutlineOf(path, text, bodyStart);
  const blocks = splitBlocks(text, bodyStart);
  const lazy = outlineOf(path, text, bodyStart, () => blocks);

  // Mentions never start on white space, so neither does any question about a region.
  const offsets = [...text.matchAll(text.length < 3000 ? /\S/g : /\S+/g)].map(({ index }) => index);
  const targets = [...new Set(whole.links().map(({ target }) => target))];
  const anchors = [
    ...whole.headings().slugs(),
    ...[...text.matchAll(/^#+[ \t]+(.*)/gm)].map(([, title]) => slug(title.trim())),
  ];
  const ids = [...text.matchAll(/(?:id|name)="([^"]*)"/g)].map(([, id]) => id);
  const largest = Math.max(
    0,
    ...whole
      .headings()
      .sections(2)
      .filter(({ depth }) => depth === 2)
      .map(({ bytes }) => bytes),
  );

  return [lazy, whole].map((outline) => ({
    linksByTarget: targets.map((wanted) => outline.links((target) => target === wanted)),
    links: outline.links(),
    anchors: anchors.map((anchor) => outline.headings().hasSlug(anchor)),
    ids: ids.map((id) => outline.hasId(id)),
    slugs: [...outline.headings().slugs()],
    sections: [2, 6].map((depth) =>
      outline
        .headings()
        .sections(depth)
        .map((section) => ({ ...section })),
    ),
    seesLargestSection: largest === 0 || outline.headings().mayHaveSectionOver(largest - 1),
    regions: offsets.map((offset) => {
      const { kind, language, inLink, start, end } = outline.regionAt(offset);
      return `${offset} ${kind} ${language} ${inLink} ${start} ${text.slice(start, end).trimEnd().length}`;
    }),
  }));
}
