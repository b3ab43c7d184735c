import {
  defineRule,
  limitOption,
  mainSections,
  sampleConfig,
  sampleMap,
  skillOperand,
  skillsCommand,
} from '../src/kit/index.js';
import { formatNumber, largestFirst, listOf, quote, wholeFile } from '../src/util/index.js';

const small = sampleConfig('map-budget', ['warning', { lines: 6 }]);

export default defineRule({
  id: 'map-budget',
  severity: 'warning',
  docs: {
    summary: 'A Map is within its budget of lines, bytes and tokens.',
    why: 'All of it is loaded each time the skill fires, however little is needed.',
    bad: {
      ...small,
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: '1. Open.\n2. Merge.\n3. Save.' }),
    },
    good: { ...small, 'skills/pdf/SKILL.md': sampleMap('pdf') },
  },
  options: {
    schema: {
      lines: limitOption('Lines, frontmatter included.'),
      bytes: limitOption('UTF-8 bytes, with CRLF as one.'),
      tokens: limitOption("Tokens, by the config's `tokenizer`."),
      bodyCutAt: limitOption(
        'The line of the body after which the harness stops reading. Passing it is an error.',
      ),
    },
    defaults: { lines: 500, bytes: 20_000, tokens: 0, bodyCutAt: 0 },
  },
  check({ skill, workspace, options, report }) {
    const { map } = skill;
    // A token is at least a byte, so a small file needs no count.
    const sizes = {
      lines: map.lines,
      bytes: map.bytes,
      tokens: options.tokens > 0 && map.bytes > options.tokens ? map.tokens : 0,
    };
    const over = (['lines', 'bytes', 'tokens'] as const).filter(
      (unit) => options[unit] > 0 && sizes[unit] > options[unit],
    );
    const isCut = options.bodyCutAt > 0 && map.body.trim().split('\n').length > options.bodyCutAt;
    if (over.length === 0 && !isCut) return;

    const units = over.length > 0 ? over : (['lines'] as const);
    const excess = units.map(
      (unit) =>
        `${formatNumber(sizes[unit])} ${unit}${over.length > 0 ? ` (budget ${formatNumber(options[unit])})` : ''}`,
    );
    const largest = largestFirst(mainSections(map), ({ bytes }) => bytes)
      .slice(0, 3)
      .map(({ title, bytes }) => `${quote(title)} (${formatNumber(bytes)} bytes)`);
    report({
      at: wholeFile(map.path),
      subject: 'Map',
      measures: Object.fromEntries(units.map((unit) => [unit, sizes[unit]])),
      message: `Map is ${listOf(excess)}${largest.length > 0 ? `; the largest ${largest.length > 1 ? 'sections are' : 'section is'} ${listOf(largest)}` : ''}`,
      help:
        largest.length > 0
          ? `Run ${skillsCommand('split', skillOperand(skill, workspace))} to move sections into the Atlas`
          : 'Move what is not needed on every use into `references/`',
      ...(isCut && {
        severity: 'error',
        effect: `reading stops after line ${options.bodyCutAt} of the body`,
      }),
    });
  },
});
