import {
  type Audience,
  type Change,
  defineRule,
  escapeRegExp,
  formatNumber,
  isMarkdown,
  largestFirst,
  type Problem,
  quote,
  sampleConfig,
  sampleMap,
  type Skill,
  sum,
  textOption,
  textsOption,
  uniqueBy,
  wholeFile,
} from '../src/kit/index.js';

type Counted = 'maps' | 'markdown' | 'files';

interface Options {
  readonly bytes?: number;
  readonly tokens?: number;
  readonly counts: Counted;
  readonly capped: readonly string[];
  readonly waiver: string;
}

const defaults: Options = { counts: 'maps', capped: [], waiver: '' };
const small = sampleConfig('growth-budget', ['error', { bytes: 20 }]);
const NOUNS: Record<Counted, string> = {
  maps: 'Maps',
  markdown: "Skills' Markdown files",
  files: "Skills' files",
};

export default defineRule({
  id: 'growth-budget',
  severity: 'error',
  scope: 'audience',
  optIn: true,
  needsBase: true,
  docs: {
    summary: 'With `--base`, a branch grows Maps and catalogs by no more than is allowed.',
    why: 'Context is lost a paragraph at a time. Growth is net, so a branch may pay for new text by cutting old.',
    before: { 'skills/pdf/SKILL.md': sampleMap('pdf') },
    bad: {
      ...small,
      'skills/pdf/SKILL.md': sampleMap('pdf', {
        body: 'Follow the steps.\n\nThen check every page twice.',
      }),
    },
    good: {
      ...small,
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'Follow the steps twice.' }),
    },
  },
  options: {
    schema: {
      bytes: {
        type: 'integer',
        minimum: 0,
        description: "How much an audience's Maps may grow in all.",
      },
      tokens: { type: 'integer', minimum: 0, description: 'How much its catalog may grow.' },
      counts: { enum: ['maps', 'markdown', 'files'], description: 'What `bytes` counts.' },
      capped: textsOption('Project paths that may each grow by only `bytes`, waiver or not.'),
      waiver: textOption('A commit message with `[WAIVER: reason]` lifts the limits.'),
    },
    defaults,
  },
  check({
    audience,
    before,
    workspace: { change, files },
    options: { bytes, tokens, counts, capped, waiver },
    report,
  }) {
    if (!change) return;
    const pattern = new RegExp(String.raw`\[${escapeRegExp(waiver)}:\s*[^\s\]][^\]]*\]`, 'i');
    const isWaived =
      waiver !== '' && change.commitMessages.some((message) => pattern.test(message));
    const help = `Cut as much elsewhere${counts === 'maps' ? ', or move text into the Atlas' : ''}${waiver && `, or put ${quote(`[${waiver}: reason]`)} in a commit message`}`;

    const overCap = capped
      .filter((path) => change.paths.has(path))
      .flatMap((path): Problem[] => {
        const growth = files.document(path).bytes - change.before.files.document(path).bytes;
        return growth > (bytes ?? 0)
          ? [
              {
                at: wholeFile(path),
                message: `This capped file grew by ${excess(growth, bytes ?? 0, 'bytes')}`,
                help: 'Move the new text into a file of its own',
              },
            ]
          : [];
      });
    for (const problem of overCap) report(problem);
    if (isWaived) return;

    if (bytes !== undefined && audience.kind !== 'persona' && overCap.length === 0) {
      const sizeOf = (skill?: Skill): number =>
        sum(
          skill?.files.filter(
            ({ path }) =>
              counts === 'files' || (counts === 'maps' ? path === skill.path : isMarkdown(path)),
          ) ?? [],
          (file) => file.bytes,
        );
      const growth =
        sum(skillsOf(audience), sizeOf) - sum(earlierSkills(audience, before, change), sizeOf);
      const [most] = largestFirst(
        skillsOf(audience),
        (skill) => sizeOf(skill) - sizeOf(change.earlier(skill)),
      );
      if (most && growth > bytes)
        report({
          at: wholeFile(most.path),
          subject: 'bytes',
          message: `${NOUNS[counts]} grew by ${excess(growth, bytes, 'bytes')}, most of all in ${quote(most.name)}`,
          help,
        });
    }

    const growth =
      tokens === undefined ? 0 : audience.catalog.tokens - (before?.catalog.tokens ?? 0);
    const lengthOf = (skill?: Skill): number =>
      skill?.listing && !skill.listing.hidden ? skill.listing.description.length : 0;
    const [most] =
      growth > (tokens ?? 0)
        ? largestFirst(
            audience.members.flatMap(({ skill }) => skill ?? []),
            (skill) => lengthOf(skill) - lengthOf(change.earlier(skill)),
          )
        : [];
    if (!most) return;
    report({
      at: most.frontmatter.string('description') ?? wholeFile(most.path),
      subject: audience.name,
      message: `The catalog of ${quote(audience.name)} grew by ${excess(growth, tokens ?? 0, 'tokens')}`,
      help: 'Shorten the new descriptions, or others in the same catalog',
    });
  },
});

function excess(growth: number, limit: number, unit: string): string {
  return `${formatNumber(growth)} ${unit} (allowed: ${formatNumber(limit)})`;
}

function skillsOf(audience?: Audience): Skill[] {
  return audience?.roots.flatMap(({ skills }) => skills) ?? [];
}

/** Those that the audience had, and those that have moved into it since. */
function earlierSkills(audience: Audience, before: Audience | undefined, change: Change): Skill[] {
  return uniqueBy(
    [...skillsOf(before), ...skillsOf(audience).flatMap((skill) => change.earlier(skill) ?? [])],
    ({ path }) => path,
  );
}
