import {
  catalogOf,
  defineRule,
  option,
  optionsFrom,
  placeOfValue,
  type RuleContext,
  sampleConfig,
  sampleSkill,
} from '../src/kit/index.js';
import { type Change, distinctViews, type Skill } from '../src/model/index.js';
import {
  count,
  escapeRegExp,
  formatNumber,
  isMarkdown,
  joinPath,
  largestFirst,
  quote,
  sum,
  wholeFile,
} from '../src/util/index.js';

const COUNTED = {
  maps: { noun: '`SKILL.md` files', includes: (path: string, skill: Skill) => path === skill.path },
  markdown: { noun: "Skills' Markdown files", includes: (path: string) => isMarkdown(path) },
  files: { noun: "Skills' files", includes: () => true },
};

const OPTIONS = optionsFrom({
  bytes: option.unset(option.limit("Growth of a catalog's skills. With no `tokens`, it is 0.")),
  tokens: option.unset(option.limit('Growth of the catalog.')),
  counts: option.choice('What `bytes` counts.', 'maps', 'markdown', 'files'),
  capped: option.texts('Project paths that may each grow by only `bytes`, waiver or not.'),
  waiver: option.text('A commit message with `[WAIVER: reason]` lifts the limits.'),
});
type Context = RuleContext<'audience', typeof OPTIONS.defaults>;

const small = sampleConfig('growth-budget', ['error', { bytes: 20 }]);

export default defineRule({
  id: 'growth-budget',
  severity: 'error',
  scope: 'audience',
  optIn: true,
  needsBase: true,
  docs: {
    summary: 'With `--base`, a branch grows skills and catalogs by no more than is allowed.',
    why: 'Context is lost a paragraph at a time. Growth is net, so a branch may pay for new text by cutting old.',
    before: sampleSkill('pdf'),
    bad: { ...small, ...sampleSkill('pdf', { body: 'Follow the steps. Then check every page.' }) },
    good: { ...small, ...sampleSkill('pdf', { body: 'Follow the steps twice.' }) },
  },
  options: OPTIONS,
  check(context) {
    const { audience, workspace, options, report } = context;
    const { change, files } = workspace;
    if (!change) return;
    // With neither limit, the rule would pass everything.
    const { tokens, bytes = tokens === undefined ? 0 : undefined } = options;

    const cap = bytes ?? 0;
    const growthOf = (path: string): number =>
      files.document(path).bytes - change.before.files.document(path).bytes;
    const overCap = options.capped
      .map((path) => joinPath(path))
      .filter((path) => growthOf(path) > cap);
    for (const path of overCap)
      report({
        at: wholeFile(path),
        message: `This capped file grew by ${excess(growthOf(path), cap, 'byte')}`,
        help: 'Move the new text into a file of its own',
      });
    if (isWaived(change, options.waiver)) return;

    // A persona's skills are counted in their roots.
    if (bytes !== undefined && audience.kind !== 'persona' && overCap.length === 0)
      checkSkills(context, change, bytes);
    if (tokens !== undefined) checkCatalog(context, change, tokens);
  },
});

function isWaived({ commitMessages }: Change, waiver: string): boolean {
  const pattern = new RegExp(String.raw`\[${escapeRegExp(waiver)}:\s*[^\s\]][^\]]*\]`, 'i');
  return waiver !== '' && commitMessages.some((message) => pattern.test(message));
}

function checkSkills(context: Context, change: Change, limit: number): void {
  const { audience, before, options, report } = context;
  const { counts, waiver } = options;
  const { noun, includes } = COUNTED[counts];
  const sizeOf = (skill?: Skill): number =>
    skill ? sum(skill.files, (file) => (includes(file.path, skill) ? file.bytes : 0)) : 0;
  const skills = distinctViews(audience.roots.flatMap((root) => root.skills));
  // A skill that has moved here from another audience is not new text.
  const earlier = distinctViews([
    ...(before?.roots.flatMap((root) => root.skills) ?? []),
    ...skills.flatMap((skill) => change.earlier(skill) ?? []),
  ]);
  const growth = sum(skills, sizeOf) - sum(earlier, sizeOf);
  if (growth <= limit) return;
  const [most] = largestFirst(skills, (skill) => sizeOf(skill) - sizeOf(change.earlier(skill)));
  if (!most) return;
  report({
    at: wholeFile(most.path),
    subject: 'bytes',
    message: `${noun} grew by ${excess(growth, limit, 'byte')}, most of all in ${quote(most.name)}`,
    help: `Cut as much elsewhere${counts === 'maps' ? ", or move text into the skill's other files" : ''}${waiver && `, or put ${quote(`[${waiver}: reason]`)} in a commit message`}`,
  });
}

function checkCatalog({ audience, before, report }: Context, change: Change, limit: number): void {
  const growth = audience.catalog.tokens - (before?.catalog.tokens ?? 0);
  if (growth <= limit) return;
  const entries = [audience, before].flatMap((each) => each?.catalog.entries ?? []);
  const lengths = new Map(entries.map(({ member, text }) => [member.skill, text.length]));
  const sizeOf = (skill?: Skill): number => (skill && lengths.get(skill)) ?? 0;
  const skills = audience.catalog.entries.flatMap(({ member }) => member.skill ?? []);
  const [most] = largestFirst(skills, (skill) => sizeOf(skill) - sizeOf(change.earlier(skill)));
  if (!most) return;
  report({
    at: placeOfValue(most, 'description'),
    subject: audience.name,
    message: `${catalogOf(audience.name)} grew by ${excess(growth, limit, 'token')}`,
    help: 'Shorten the new descriptions, or others in the same catalog',
  });
}

function excess(growth: number, limit: number, unit: string): string {
  return `${count(growth, unit)} (allowed: ${formatNumber(limit)})`;
}
