import {
  baseName,
  childPath,
  defineRule,
  quote,
  sampleMap,
  textOption,
  wholeFile,
} from '../src/kit/index.js';

export default defineRule({
  id: 'entry-filename',
  severity: 'error',
  fix: 'safe',
  docs: {
    summary: "A skill's entry file is named exactly `SKILL.md`.",
    why: 'Another spelling may load on a laptop that ignores case, and nowhere else.',
    bad: { 'skills/pdf/skill.md': sampleMap('pdf') },
    good: { 'skills/pdf/SKILL.md': sampleMap('pdf') },
  },
  options: {
    schema: {
      fallback: textOption('Another spelling that the loader accepts, which is only a warning.'),
    },
    defaults: { fallback: '' },
  },
  check({ skill, options, report }) {
    const name = baseName(skill.path);
    if (skill.flat || name === 'SKILL.md') return;
    report({
      at: wholeFile(skill.path),
      severity: name === options.fallback ? 'warning' : undefined,
      message: `Entry file is named ${quote(name)}, and loaders look for \`SKILL.md\``,
      help: 'Rename it to `SKILL.md`, with `git mv` so that git sees the change of case',
      edits: [{ kind: 'move', file: skill.path, to: childPath(skill.dir, 'SKILL.md') }],
    });
  },
});
