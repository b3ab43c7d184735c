import { consequence, defineRule, type Problem, sampleMap, sampleSkill } from '../src/kit/index.js';
import { type Quirk, quirksOf, replace, type Skill, type WiderCause } from '../src/model/index.js';
import { lineEnding } from '../src/util/index.js';

export default defineRule({
  id: 'frontmatter-missing',
  severity: 'error',
  fix: 'safe',
  docs: {
    summary: 'A Map opens with frontmatter between two `---` lines.',
    why: 'The catalog is built from it. Without it a skill is skipped or has no description, so the model never chooses it.',
    bad: { 'skills/pdf/SKILL.md': `\n${sampleMap('pdf')}` },
    good: sampleSkill('pdf'),
  },
  check({ skill, report }) {
    for (const quirk of quirksOf(skill.map, skill.harness)) {
      const outcome = skill.harness.outcomes[quirk];
      const problem = problemWith(quirk, skill);
      if (problem && (outcome !== 'tolerates' || quirk === 'noFrontmatter'))
        return report({
          ...problem,
          ...consequence(outcome),
          widerCauses: [habitOf(problem, skill)],
        });
    }
  },
});

function habitOf({ message, help = '', edits = [] }: Problem, { root }: Skill): WiderCause {
  return {
    key: `${root.path}:${message}:${help}`,
    help: edits.length > 0 ? 'Run `skills lint --fix` to mend each' : help,
  };
}

function problemWith(quirk: Quirk, { map, parentDir }: Skill): Problem | undefined {
  const { frontmatter: at, text, path: file } = map;
  if (quirk === 'noFrontmatter') {
    return {
      at,
      message: 'The Map has no frontmatter, so the skill has no description',
      help:
        parentDir === undefined
          ? 'Start the file with `---`, `name: ...`, `description: ...` and `---`'
          : 'If it is a sample or a part of the skill around it, rename the file; if not, start it with `---`, `name: ...`, `description: ...` and `---`',
    };
  }
  if (quirk === 'spaceAfterFence') {
    const spaces = { file, start: 3, end: text.search(/[\r\n]/) };
    return {
      at: spaces,
      message: 'The opening `---` has a space after it',
      help: 'Remove the space',
      edits: [replace(spaces, '')],
    };
  }
  if (quirk === 'endsAtFence') {
    const end = { file, start: text.length, end: text.length };
    return {
      at: end,
      message: 'The closing `---` has no line break after it',
      help: 'Add one',
      edits: [replace(end, lineEnding(text))],
    };
  }
  if (quirk !== 'brokenFence') return undefined;
  if (at.status === 'unclosed')
    return {
      at,
      message: 'The frontmatter is never closed',
      help: 'Add a line of `---` after its last key',
    };

  const above = text.slice(0, at.start);
  if (above === '')
    return {
      at,
      message: 'The frontmatter does not open with exactly `---`',
      help: 'Make its first and last lines three plain hyphens, not indented',
    };
  const isBlank = above.trim() === '';
  return {
    at,
    message: `The frontmatter is not first: ${isBlank ? 'a blank line' : 'other text'} stands above it`,
    help: 'Make `---` the first line of the file',
    edits:
      isBlank && /^---\s/.test(text.slice(at.start))
        ? [replace({ file, start: 0, end: at.start }, '')]
        : [],
  };
}
