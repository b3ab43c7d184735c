import {
  mainSections,
  mapExcess,
  movableSections,
  obstacleToSplit,
} from '../src/analysis/index.js';
import {
  defineRule,
  option,
  optionsFrom,
  type Problem,
  sampleConfig,
  sampleSkill,
  sizeAndBudget,
  skillOperand,
  skillsCommand,
} from '../src/kit/index.js';
import type { Cut, Skill, WiderCause, Workspace } from '../src/model/index.js';
import {
  baseName,
  formatNumber,
  largestFirst,
  lineAfter,
  listOf,
  memoizeWeakly,
  quote,
  wholeFile,
} from '../src/util/index.js';

const small = sampleConfig('map-budget', ['warning', { lines: 6 }]);

/** Files within a fifth of their budget are one matter of style, and not a fault each. */
const A_LITTLE_OVER = 1.2;
const SLIGHTLY_OVER: WiderCause = {
  key: 'slightly',
  least: 2,
  help: 'Each is less than 20% over. Run `skills split NAME --outline` to see what could move out, or raise the budget in `.skillsrc.json`',
};

export default defineRule({
  id: 'map-budget',
  severity: 'warning',
  docs: {
    summary: '`SKILL.md` is within its budget of lines, bytes and tokens.',
    why: 'All of it is loaded each time the skill fires, however little is needed. If a harness cuts the file short, the finding is at the cut.',
    bad: { ...small, ...sampleSkill('pdf', { body: '1. Open.\n2. Merge.\n3. Save.' }) },
    good: { ...small, ...sampleSkill('pdf') },
  },
  options: optionsFrom({
    lines: option.limit('Lines, frontmatter included.', 500),
    bytes: option.limit('UTF-8 bytes, with CRLF as one.', 20_000),
    tokens: option.limit("Tokens, by the config's `tokenizer`."),
    bodyCutAt: option.limit('The last line of the body that the harness reads. More is an error.'),
  }),
  check({ skill, workspace, options, report, configWith }) {
    const { map, cut } = skill;
    const { units, isCut } = mapExcess(map, options);
    if (cut) report({ ...cutProblem(cut, skill), help: adviceOn(skill, workspace) });
    if (units.length === 0 || cut?.isForGood) return;

    const sizes = units.map((unit) => sizeAndBudget(map[unit], unit, options[unit]));
    const largest = largestFirst(mainSections(map), ({ bytes }) => bytes)
      .slice(0, 3)
      .map(({ title, bytes }) => `${quote(title)} (${formatNumber(bytes)} bytes)`);
    const ratio = Math.max(...units.map((unit) => map[unit] / (options[unit] || Infinity)));
    const isByLines = units.join() === 'lines';
    const byLines = isByLines
      ? overByLines(options.lines, skill, configWith({ lines: 0 }))
      : undefined;
    const help = adviceOn(skill, workspace);
    // The largest file joins those that are a little over, so that its advice is the one shown.
    const leading =
      largestMapIn(workspace) === skill.path
        ? { ...SLIGHTLY_OVER, help: `${help}. The others are less than 20% over, and can wait` }
        : undefined;
    const slightly = ratio < A_LITTLE_OVER ? SLIGHTLY_OVER : leading;
    report({
      at: isCut ? lineAfter(map, map.bodyStart, options.bodyCutAt) : wholeFile(map.path),
      subject: 'Map',
      measures: Object.fromEntries(units.map((unit) => [unit, map[unit]])),
      message: `${quote(baseName(map.path))} is ${listOf(sizes)}${largest.length > 0 ? `. Its largest ${largest.length > 1 ? 'sections are' : 'section is'} ${listOf(largest)}` : ''}`,
      help,
      weight: ratio,
      widerCauses: isCut ? [] : [slightly, byLines],
      settles: isByLines && !isCut ? undefined : { rule: 'map-holds-atlas', cause: map.path },
      ...(isCut && {
        severity: 'error',
        effect: `reading stops after line ${options.bodyCutAt} of the body`,
      }),
    });
  },
});

const largestMapIn = memoizeWeakly(({ skills }: Workspace) => {
  const own = skills.filter(({ origin }) => origin !== 'installed');
  return largestFirst(own, ({ map }) => map.bytes)[0]?.path;
});

function cutProblem({ at, limit, loses, isForGood }: Cut, { harness, map }: Skill): Problem {
  const fact = `${harness.title} gives the model only ${limit} of a skill`;
  const help = 'Run `skills split NAME --outline` on each, to see what could move into other files';
  return {
    at,
    subject: `cut by ${harness.id}`,
    severity: isForGood ? 'error' : 'warning',
    measures: { bytes: map.bytes },
    message: `${fact}, so from here the model loses ${loses}`,
    widerCauses: [{ key: `cut:${harness.id}`, least: 2, message: `${fact}, and cuts these`, help }],
  };
}

/** Short lines cost few tokens, so a team whose files are over in lines alone may go by bytes. */
function overByLines(lines: number, { harness }: Skill, setting: string): WiderCause {
  const how = ' (`skills split NAME --outline` shows what could move out)';
  return {
    key: `lines:${lines}`,
    least: 2,
    message: `\`SKILL.md\` files are over ${formatNumber(lines)} lines, though within their budget of bytes`,
    help: `Shorten each${harness.findsAtlas === 'never' ? '' : how}. To limit only their bytes, put ${setting}`,
  };
}

/** Advises a plain `split` only where it would move something. One such section settles that. */
function adviceOn(skill: Skill, workspace: Workspace): string {
  const obstacle = obstacleToSplit(skill, workspace);
  if (obstacle) return obstacle.remedy;
  const operand = skillOperand(skill, workspace);
  if (!movableSections(skill).next().done)
    return `Run ${skillsCommand('split', operand)} to move out the sections that only some uses need`;
  const choose = `${skillsCommand('split', operand, '--outline')} to list the sections, then move those that only some uses need with \`--section\``;
  return mainSections(skill.map).length > 0
    ? `Run ${choose}`
    : `Divide the text with headings, run ${choose}`;
}
