import { consequence, defineRule, sampleMap } from '../src/kit/index.js';
import { replace } from '../src/model/index.js';
import { yamlQuoted } from '../src/util/index.js';

export default defineRule({
  id: 'frontmatter-syntax',
  severity: 'error',
  fix: 'safe',
  docs: {
    summary: 'The frontmatter is valid YAML.',
    why: 'One stray colon hides a skill, and in some harnesses all of them. Where the loader repairs the fault, this is a warning.',
    bad: { 'skills/pdf/SKILL.md': sampleMap('pdf', { description: 'PDF tools: merge and split' }) },
    good: {
      'skills/pdf/SKILL.md': sampleMap('pdf', { description: '"PDF tools: merge and split"' }),
    },
  },
  check({ skill, report }) {
    const { fault, repaired } = skill.map.frontmatter;
    if (!fault) return;
    const outcome = skill.harness.outcomes[repaired ? 'unquotedValue' : 'badYaml'];
    const didLoaderCope = skill.frontmatter.status === 'read';
    report({
      at: fault.at,
      message: `The frontmatter is not valid YAML: ${fault.message}`,
      help: repaired
        ? 'Put the whole value in quotes'
        : 'Mend the YAML here; quoting a value often does it',
      ...consequence(outcome === 'tolerates' && !didLoaderCope ? 'skips' : outcome),
      edits: fault.unquoted.map((field) => replace(field, yamlQuoted(String(field.value)))),
      // A bracket or a quote at the start may have been meant as YAML.
      unsafe: fault.unquoted.some(
        ({ source, key }) => /^[[{]/.test(source) && !/description|hint/.test(key.value),
      ),
    });
  },
});
