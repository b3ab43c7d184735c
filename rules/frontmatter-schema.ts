import { defineRule, sampleMap, sampleSkill, setScalar } from '../src/kit/index.js';
import { replace } from '../src/model/index.js';
import { nearest, quote } from '../src/util/index.js';

export default defineRule({
  id: 'frontmatter-schema',
  severity: 'error',
  fix: 'unsafe',
  docs: {
    summary:
      "The frontmatter has the keys and types that the profile and the config's `frontmatter` ask for.",
    why: 'A loader skips a skill, or drops a field, whose value is not what it expects. A key that the loader can do without is a warning.',
    bad: { 'skills/pdf/SKILL.md': sampleMap('pdf').replace('description', 'descripton') },
    good: sampleSkill('pdf'),
  },
  check({ skill, report }) {
    const { frontmatter, harness } = skill;
    if (frontmatter.status !== 'read') return;
    const strangers = frontmatter.fields
      .map(({ key }) => key)
      .filter(({ value }) => !harness.keys.includes(value));

    for (const { keys, missing, message, advisory, misread, at } of skill.violations) {
      if (misread) continue;
      const key = keys.join('.');
      // The demand, without the value that falls short of it.
      const demand = message.replace(/, but .*/s, '');
      const shared = {
        subject: key || message,
        severity: advisory ? 'warning' : 'error',
        widerCauses: [
          {
            key: demand,
            message: demand === message ? undefined : demand,
            help: missing ? `Add ${quote(key)} to each` : 'Correct each value',
          },
        ],
      } as const;
      const field = frontmatter.field(key);
      const misspelt = missing ? strangers.find(({ value }) => nearest(value, [key])) : undefined;

      if (misspelt) {
        report({
          ...shared,
          at: misspelt,
          message: `${message}; ${quote(misspelt.value)} is not read as it`,
          help: `Spell it ${quote(key)}`,
          edits: [replace(misspelt, key)],
        });
      } else if (
        field &&
        field.value !== null &&
        typeof field.value !== 'string' &&
        /must be text/.test(message) &&
        !field.source.includes('\n')
      ) {
        report({
          ...shared,
          at: field,
          message,
          help: 'Put the value in quotes',
          edits: [setScalar(field, field.source)],
        });
      } else {
        report({
          ...shared,
          at: at ?? frontmatter.locate(keys),
          message,
          help: missing ? `Add ${quote(key)} to the frontmatter` : 'Correct the value',
        });
      }
    }
  },
});
