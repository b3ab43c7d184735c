import { consequence, defineRule, likewise, type Problem, sampleMap } from '../src/kit/index.js';
import type { Refusal } from '../src/model/index.js';
import { isPartOfParent } from '../src/references/index.js';

/** Rules whose findings are not worth mending while the file is in a place where it will not load. */
const ECHOES = ['symlink-broken', 'frontmatter-missing'];

export default defineRule({
  id: 'skill-not-loaded',
  severity: 'error',
  scope: 'workspace',
  optIn: true,
  docs: {
    summary: 'Every skill is in a place and shape that its loader accepts.',
    why: 'Most loaders silently skip what they do not expect. Where the behaviour is not verified, this is a warning.',
    bad: { '.gemini/skills/office/pdf/SKILL.md': sampleMap('pdf') },
    good: { '.gemini/skills/pdf/SKILL.md': sampleMap('pdf') },
  },
  check({ workspace, selected, report }) {
    for (const { refusals, harness } of workspace.roots)
      for (const refusal of refusals) report({ ...problemOf(refusal), harness });
    for (const skill of selected) {
      const { refusal, parentDir, root, harness, path } = skill;
      if (!refusal || isPartOfParent(skill, workspace)) continue;
      // A skill inside another skill's folder may be a sample that is not meant to load.
      const isNested = refusal.subject === 'depth' && (parentDir?.length ?? 0) > root.path.length;
      report({ ...problemOf(refusal, isNested), harness, related: [path] });
    }
  },
});

function problemOf(refusal: Refusal, mayBeMeant = false): Problem {
  const { at, message, help, outcome, doubtful, subject } = refusal;
  const { effect } = consequence(outcome);
  return {
    at,
    message,
    help,
    subject,
    // Either the help or the message may name the skill's own path.
    widerCauses: [likewise(subject ?? help, help), likewise(message, help)],
    explains: ECHOES.map((rule) => ({ rule, file: at.file })),
    effect: doubtful ? effect?.replace('is not', 'is probably not') : effect,
    severity: doubtful === true || mayBeMeant ? 'warning' : 'error',
  };
}
