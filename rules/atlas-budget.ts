import {
  defineRule,
  limitOption,
  sampleConfig,
  sampleSkill,
  textOption,
  textsOption,
} from '../src/kit/index.js';
import { isInEvals, type SkillFile } from '../src/model/index.js';
import {
  formatNumber,
  isMarkdown,
  isWithin,
  largestFirst,
  listOf,
  quote,
  sum,
  wholeFile,
} from '../src/util/index.js';

const small = {
  ...sampleConfig('atlas-budget', ['warning', { fileBytes: 30 }]),
  ...sampleSkill('pdf', { body: 'Read `forms.md`.' }),
};

export default defineRule({
  id: 'atlas-budget',
  severity: 'warning',
  docs: {
    summary: 'Each Atlas file, and the Atlas as a whole, is within its budget.',
    why: 'An agent reads a file whole, or gets it cut short, to find the one part that it needs.',
    bad: { ...small, 'skills/pdf/forms.md': '# Forms\n\nEvery field of every form, in turn.\n' },
    good: { ...small, 'skills/pdf/forms.md': '# Forms\n' },
  },
  options: {
    schema: {
      fileBytes: limitOption('Bytes in one Markdown file.'),
      fileLines: limitOption('Lines in one Markdown file.'),
      tokens: limitOption('Tokens in one Markdown file.'),
      totalBytes: limitOption('Bytes in all of them.'),
      totalTokens: limitOption('Tokens in all of them.'),
      folder: textOption(
        "Count the bytes of every file in this folder of the skill, in place of the skill's Markdown.",
      ),
      exempt: textsOption('Project paths that the limits on one file spare.'),
    },
    defaults: {
      fileBytes: 100_000,
      fileLines: 0,
      tokens: 0,
      totalBytes: 0,
      totalTokens: 0,
      folder: '',
      exempt: [] as string[],
    },
  },
  check({ skill, workspace, options, report }) {
    const files = skill.files.filter(
      ({ name, path }) =>
        path !== skill.path &&
        !isInEvals(skill, path) &&
        (options.folder ? isWithin(options.folder, name) : isMarkdown(name)),
    );
    const measure =
      (unit: 'lines' | 'tokens') =>
      ({ path }: SkillFile): number =>
        isMarkdown(path) ? workspace.files.document(path)[unit] : 0;
    const sizeIn = {
      bytes: ({ bytes }: SkillFile): number => bytes,
      lines: measure('lines'),
      tokens: measure('tokens'),
    };

    const excess = (
      counted: readonly SkillFile[],
      limits: Partial<Record<keyof typeof sizeIn, number>>,
    ): { measures: Record<string, number>; text: string } => {
      const over = (['bytes', 'lines', 'tokens'] as const).flatMap((unit) => {
        const limit = limits[unit] ?? 0;
        // No unit is smaller than a byte, so most files need no count.
        const size =
          limit > 0 && sum(counted, sizeIn.bytes) > limit ? sum(counted, sizeIn[unit]) : 0;
        return size > limit ? { unit, size, limit } : [];
      });
      const text = listOf(
        over.map(
          ({ unit, size, limit }) =>
            `${formatNumber(size)} ${unit} (budget ${formatNumber(limit)})`,
        ),
      );
      return { measures: Object.fromEntries(over.map(({ unit, size }) => [unit, size])), text };
    };

    for (const file of files.filter(({ path }) => !options.exempt.includes(path))) {
      const { measures, text } = excess([file], {
        bytes: options.fileBytes,
        lines: options.fileLines,
        tokens: options.tokens,
      });
      if (text)
        report({
          at: wholeFile(file.path),
          subject: 'file',
          measures,
          message: `Atlas file is ${text}`,
          help: 'Split it by topic, so that an agent reads only the part that it needs',
          widerCauses: [
            {
              key: skill.path,
              least: 2,
              message: `Several Atlas files of ${quote(skill.name)} are over budget`,
              help: 'Split each by topic, so that an agent reads only the part that it needs',
            },
          ],
        });
    }
    const { measures, text } = excess(files, {
      bytes: options.totalBytes,
      tokens: options.totalTokens,
    });
    if (!text) return;
    const largest = listOf(
      largestFirst(files, sizeIn.bytes)
        .slice(0, 3)
        .map(({ name }) => quote(name)),
    );
    report({
      at: wholeFile(skill.path),
      subject: 'Atlas',
      measures,
      message: `The Atlas is ${text} in all`,
      help: `Trim it, starting with ${largest}`,
    });
  },
});
