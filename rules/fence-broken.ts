import { defineRule, type Problem, sampleSkill } from '../src/kit/index.js';
import { type BrokenFence, type Document, replace, type WiderCause } from '../src/model/index.js';
import { lineOf, quote } from '../src/util/index.js';

const template = (fence: string): string =>
  [`${fence}markdown`, '# Report', '```sh', 'make', '```', fence, '', 'Send it.'].join('\n');

const UNPAIRED_FENCES: WiderCause = {
  key: 'unpaired',
  least: 2,
  message: 'In several files, the fences of code blocks do not pair up as they were meant to',
  help: 'Give each block an opening and a closing fence, and use more backticks for a block that holds others. `skills lint --rule fence-broken --fix-unsafe` does so where the end is clear',
};

const MISPLACED = {
  outdented: {
    message:
      'A line with less indentation ends this code block, so its closing fence opens another',
    help: 'Indent every line of the block, and its closing fence, as far as this opening fence',
  },
  stray: {
    message: 'This fence closes no code block, so it opens one, and the text below is read as code',
    help: 'Delete it, or add the opening fence where its block starts',
  },
};

export default defineRule({
  id: 'fence-broken',
  severity: 'warning',
  fix: 'unsafe', // Which fence was meant to close a block is inferred.
  docs: {
    summary: 'Every code block is closed by the fence that was meant to close it.',
    why: 'Otherwise instructions are shown as code and a sample as instructions, and the headings and links in between are lost. A block that holds other fences needs a longer one.',
    fixes: '`--fix-unsafe` lengthens a fence that holds others.',
    bad: sampleSkill('pdf', { body: template('```') }),
    good: sampleSkill('pdf', { body: template('````') }),
  },
  check({ skill, workspace, report }) {
    for (const document of skill.documents) {
      const fences = document.brokenFences;
      if (fences.length === 0) continue;
      // A fence that is missing leaves the meaning of all later ones in doubt.
      const isSure = fences.every(({ kind }) => kind === 'closed-early');
      const isUnread =
        workspace.readerOf(document.path) !== 'agent' && !skill.hops.has(document.path);
      for (const fence of isSure ? fences : fences.slice(0, 1))
        report({
          at: fence,
          subject: fence.marker + fence.info,
          cause: document.path,
          settles: { rule: 'link-anchor', cause: `fence:${document.path}` },
          severity: isUnread ? 'info' : undefined,
          widerCauses: [UNPAIRED_FENCES],
          ...describe(fence, document, isSure),
        });
    }
  },
});

function describe(
  fence: BrokenFence,
  document: Document,
  isSure: boolean,
): Pick<Problem, 'message' | 'help' | 'edits'> {
  const { kind, inner, closer, marker } = fence;
  if (kind === 'outdented' || kind === 'stray') return MISPLACED[kind];
  const longest = Math.max(marker.length, ...inner.map((each) => each.marker.length));
  const longer = marker.charAt(0).repeat(longest + 1);
  const name = marker.startsWith('`') ? 'backticks' : 'tildes';
  const [next] = inner;
  if (closer) {
    const early = inner.find(({ info }) => info === '') ?? closer;
    return {
      message: `This code block should end at line ${lineOf(document, closer.start)}, but the fence of an inner block closes it at line ${lineOf(document, early.start)}`,
      help: `Open and close the outer block with ${longer.length} ${name}`,
      edits: isSure ? [replace(fence, longer), replace(closer, longer)] : [],
    };
  }
  return next
    ? {
        message: `This code block is still open at line ${lineOf(document, next.start)}, where ${next.info ? `a ${quote(next.info)} block` : 'another'} starts`,
        help: `Close it above that line. If the second block belongs inside it, open and close the outer block with ${longer.length} ${name}`,
      }
    : {
        message: 'This code block is never closed, so the text below it is read as code',
        help: 'Add a closing fence where the code ends',
      };
}
