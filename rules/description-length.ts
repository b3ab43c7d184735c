import { defineRule, option, optionsFrom, sampleConfig, sampleSkill } from '../src/kit/index.js';
import { codePoints, formatNumber, listOf, quote, sum } from '../src/util/index.js';

const shortLimit = sampleConfig('description-length', ['error', { max: 30 }]);

export default defineRule({
  id: 'description-length',
  severity: 'error',
  docs: {
    summary: "A description is within its harness's limit.",
    why: 'A longer one is refused, or cut before the words that say when to use the skill. Where it is only cut, this is a warning.',
    bad: {
      ...shortLimit,
      ...sampleSkill('pdf', { description: 'Use whenever a PDF is involved.' }),
    },
    good: { ...shortLimit, ...sampleSkill('pdf') },
  },
  options: optionsFrom({
    max: option.limit('The longest description.', 1024),
    unit: option.choice('Unicode code points, or UTF-8 bytes.', 'characters', 'bytes'),
    alsoCounts: option.texts('Keys whose text the harness joins to the description.'),
    refusedBy: option.text('The program that refuses a longer one, for the message to name.'),
  }),
  check({ skill: { frontmatter }, options: { max, unit, alsoCounts, refusedBy }, report }) {
    const keys = ['description', ...alsoCounts].filter((key) => frontmatter.string(key));
    const values = keys.flatMap((key) => frontmatter.string(key) ?? []);
    const length = sum(values, ({ value }) =>
      unit === 'bytes' ? Buffer.byteLength(value.trim()) : codePoints(value.trim()),
    );
    if (!values[0] || max === 0 || length <= max) return;
    report({
      at: values[0],
      subject: 'description',
      measures: { [unit]: length },
      message: `${keys.length > 1 ? `${listOf(keys.map(quote))} come to` : 'Description is'} ${formatNumber(length)} ${unit}, over the limit of ${formatNumber(max)}`,
      effect: refusedBy ? `${refusedBy} refuses the skill` : undefined,
      help: 'Keep what the skill does and when to use it, and move the rest below the frontmatter',
      cause: `${unit}:${max}`,
    });
  },
});
