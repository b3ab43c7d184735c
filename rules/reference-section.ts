import {
  defineRule,
  type Document,
  isMarkdown,
  isWithin,
  type LinkReference,
  type Mention,
  once,
  quote,
  sampleConfig,
  sampleMap,
  type Skill,
  type Workspace,
} from '../src/kit/index.js';

/** Of a range such as `§5.1-5.3`, the first. */
const SECTION_SIGN = /§ ?(\d+(?:\.\d+)*(?=-\d)|\w+(?:[.-]\w+)*)/g;
const turnedOn = sampleConfig('reference-section', 'error');

export default defineRule({
  id: 'reference-section',
  severity: 'error',
  optIn: true,
  docs: {
    summary: 'A reference such as `flow.md §5.3` names a section that exists.',
    why: "Renumbering a document leaves its citations pointing at nothing. A section's id is the first word of its heading.",
    bad: {
      ...turnedOn,
      'skills/ship/SKILL.md': sampleMap('ship', { body: '## 1.1 Branch\n\nThen push (§1.2).' }),
    },
    good: {
      ...turnedOn,
      'skills/ship/SKILL.md': sampleMap('ship', {
        body: '## 1.1 Branch\n\nThen push (§1.2).\n\n## 1.2 Push',
      }),
    },
  },
  check({ skill, workspace, report }) {
    const links = once(() => skill.links());
    for (const document of skill.documents) {
      for (const sign of document.find(SECTION_SIGN)) {
        const id = sign.groups[0] ?? '';
        const path =
          sign.region.kind === 'code-block'
            ? undefined
            : targetOf(sign, id, document, links(), skill, workspace);
        // Other documents may number their sections in any way.
        const isSkillPage =
          path !== undefined && isMarkdown(path) && isInSkills(path, skill, workspace);
        const target = isSkillPage ? workspace.files.document(path) : undefined;
        if (!target || target.unreadable || idsIn(target).includes(id)) continue;
        report({
          at: sign,
          message: `There is no section ${quote(`§${id}`)} in ${target === document ? 'this file' : quote(target.path)}`,
          help: 'Cite the first word of one of its headings',
          related: [target.path],
        });
      }
    }
  },
});

function isInSkills(path: string, { dir, root }: Skill, { files }: Workspace): boolean {
  return [dir, root.path].some((each) => isWithin(each, files.realPath(path) ?? path));
}

function idsIn({ sections }: Document): string[] {
  return sections.flatMap(({ title }) => /^§? ?(\w+(?:[.-]\w+)*)/.exec(title)?.[1] ?? []);
}

function targetOf(
  sign: Mention,
  id: string,
  document: Document,
  links: readonly LinkReference[],
  skill: Skill,
  workspace: Workspace,
): string | undefined {
  const isJustBefore = (end: number): boolean =>
    end <= sign.start && /^[`*]*[ \t]*$/.test(document.text.slice(end, sign.start).slice(0, 20));
  const linked = links.find(
    ({ link }) =>
      link.file === sign.file &&
      ((link.start < sign.start && sign.end < link.end) || isJustBefore(link.end)),
  );
  if (linked ?? sign.region.inLink) return linked?.status === 'found' ? linked.path : undefined;

  const named = skill.paths.find(
    (each) => each.document === document && isJustBefore(each.mention.end),
  );
  if (named?.status === 'found') return named.path;
  if (named) {
    const [only, ...others] = workspace.files
      .named(named.written)
      .filter((path) => workspace.skillAt(path));
    return others.length === 0 ? only : undefined;
  }
  // A word before the sign names some other work, as in "RFC 9110 §5.3".
  const followsWord = /[\p{L}\p{N}`)\]][ \t]+$/u.test(
    document.text.slice(Math.max(0, sign.start - 20), sign.start),
  );
  return !followsWord && /^\d+(?:\.\d+)+$/.test(id) ? document.path : undefined;
}
