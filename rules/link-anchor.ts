import {
  baseName,
  defineRule,
  type Document,
  isMarkdown,
  isOutsideProject,
  isPlaceholderPath,
  isTemplateFile,
  nearest,
  quote,
  relativePath,
  sampleMap,
} from '../src/kit/index.js';

/** Fragments that browsers or GitHub resolve without a heading. */
const BUILT_IN = /^(?:top$|L\d+|:~:|readme$)/;

export default defineRule({
  id: 'link-anchor',
  severity: 'warning',
  docs: {
    summary: "A link's `#fragment` matches a heading, by GitHub's slugs, or an HTML id.",
    why: 'A dead anchor usually means that the section was renamed or removed, so the agent looks for text that is not there.',
    bad: { 'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'See [setup](#setup).\n\n## Set up' }) },
    good: {
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'See [setup](#set-up).\n\n## Set up' }),
    },
  },
  check({ skill, workspace: { files }, report }) {
    const anchored = skill.links(
      ({ status, fragment, path }) =>
        status === 'found' && fragment !== '' && !BUILT_IN.test(fragment) && isMarkdown(path),
    );
    for (const { link, document, path, fragment, written } of anchored) {
      const isOwn = skill.files.some((file) => file.path === path);
      if (files.kind(path) !== 'file' || (isOutsideProject(path) && !isOwn)) continue;
      const target = files.document(path);
      if (target.unreadable || resolves(target, fragment)) continue;
      if (isPlaceholderPath(fragment) || isTemplateFile(relativePath(skill.dir, document.path)))
        continue;

      const guess =
        nearest(fragment, target.slugs) ?? target.slugs.find((slug) => slug.includes(fragment));
      report({
        at: link,
        subject: `${written}#${fragment}`,
        message: `No heading in ${written ? quote(baseName(path)) : 'this file'} has the anchor ${quote(`#${fragment}`)}`,
        help: guess
          ? `Change it to ${quote(`#${guess}`)}`
          : 'Point it at a heading that exists, or drop the fragment',
        related: [path],
      });
    }
  },
});

/** `{#id}` after a heading is not GitHub's, but an agent finds it. */
function resolves(target: Document, fragment: string): boolean {
  return (
    target.hasAnchor(fragment.replace(/^user-content-/, '')) ||
    target.text.includes(`{#${fragment}}`)
  );
}
