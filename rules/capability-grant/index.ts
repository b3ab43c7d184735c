import {
  commandsOnLoad,
  type Grant,
  grantsOf,
  isScript,
  parseGrant,
  reachOf,
} from '../../src/analysis/index.js';
import {
  defineRule,
  option,
  optionsFrom,
  type Problem,
  type RuleContext,
  sampleSkill,
} from '../../src/kit/index.js';
import type { Field, Skill, SkillFile } from '../../src/model/index.js';
import {
  baseName,
  escapeRegExp,
  isMarkdown,
  listOf,
  quote,
  type Span,
} from '../../src/util/index.js';
import { CHAINING, covers } from './coverage.js';
import { onlyReads } from './read-only.js';

const OPTIONS = optionsFrom({
  allow: option.texts(
    '`Bash` for any shell, one grant as it is written, `hooks`, `commands` for all that run on load, or the first words of one, such as `git status`.',
  ),
  tools: option.unset(
    option.texts(
      'All that `allowed-tools` may grant, in its own syntax. `Bash(git *)` covers `Bash(git status:*)`, and `mcp__docs` covers every tool of that server.',
    ),
  ),
});
type Context = RuleContext<'skill', typeof OPTIONS.defaults>;

const IN_ALLOW = "to this rule's `allow` option in `.skillsrc.json`";
const IN_TOOLS = "to this rule's `tools` option in `.skillsrc.json`";

export default defineRule({
  id: 'capability-grant',
  severity: 'warning',
  docs: {
    summary: 'A skill runs no command without asking the user.',
    why: 'A shell in `allowed-tools` (`Bash(sh:*)` and `Bash(env *)` included), `hooks`, and commands that run on load all act unasked, so each should be a decision. Unless the config sets this rule, these are only notes: a command on load that only reads, a shell for a skill that runs its own scripts, and an interpreter such as `Bash(node:*)`.',
    bad: sampleSkill('ship', { extra: 'allowed-tools: Read Bash' }),
    good: sampleSkill('ship', { extra: 'allowed-tools: Read Bash(git status:*)' }),
  },
  options: OPTIONS,
  check(context) {
    const { skill, options, report, configWith } = context;
    const field = skill.frontmatter.field('allowed-tools');
    if (field) grantProblems(field, context).forEach(report);

    const hooks = skill.frontmatter.field('hooks');
    if (hooks?.value && !options.allow.includes('hooks'))
      report({
        at: hooks.key,
        message: '`hooks` runs commands without asking while the skill is active',
        ...allowable('hooks', "Move them to the project's settings", context),
      });

    if (options.allow.includes('commands')) return;
    for (const { at, lines } of commandsOnLoad(skill)) {
      const unlisted = lines.filter((line) => !line.startsWith('#') && !isAllowed(line, options));
      const acting = unlisted.find((line) => !onlyReads(line));
      const line = acting ?? unlisted[0];
      if (line === undefined) continue;
      report({
        at,
        // A baseline knows a fence by its first line.
        subject: lines[0],
        severity: acting === undefined ? 'info' : undefined,
        message: `${quote(line)} runs as soon as the skill loads`,
        help: `Tell the agent to run it instead, or add ${quote(line)} ${IN_ALLOW}`,
        // A skill's commands on load are one decision.
        cause: `on load:${skill.path}`,
        causeHelp: `Tell the agent to run them instead, or add each to this rule's \`allow\` option. To accept any command, put ${configWith({ allow: [...options.allow, 'commands'] })}`,
        foldsByHelp: true,
      });
    }
  },
});

function grantProblems(field: Field, context: Context): Problem[] {
  const { skill, options } = context;
  const { allow, tools } = options;
  const patterns = tools?.map(parseGrant) ?? [];
  const uncovered = grantsOf(skill).filter((grant) => !patterns.some((p) => covers(p, grant)));
  const unlisted = uncovered.filter(({ text }) => !allow.includes('Bash') && !allow.includes(text));
  const shells = unlisted.filter((grant) => reachOf(grant) === 'shell');
  const problems = shells.length > 0 ? [shellProblem(field, shells, context)] : [];

  if (tools)
    for (const grant of uncovered.filter((each) => !shells.includes(each)))
      problems.push({
        at: placeOf(grant, field),
        subject: `tools: ${grant.text}`,
        cause: `tools: ${grant.text}`,
        message: `\`allowed-tools\` grants ${quote(grant.text)}, which the project's allow-list does not cover`,
        help: `Remove it, or add it ${IN_TOOLS}${tools.length > 0 ? `, which now has ${listOf(tools.map(quote), 5)}` : ''}`,
      });
  else if (shells.length === 0)
    for (const grant of unlisted.filter((each) => reachOf(each) === 'interpreter'))
      problems.push({
        at: placeOf(grant, field),
        severity: 'info',
        message: `${quote(grant.text)} lets the agent run any program in that language without asking`,
        ...allowable(grant.text, 'Narrow it to the script that the skill runs', context),
      });
  return problems;
}

function shellProblem(at: Field, shells: Grant[], context: Context): Problem {
  const disguised = shells.filter(({ text }) => text !== 'Bash').map(({ text }) => quote(text));
  const through = disguised.length === shells.length ? `, through ${listOf(disguised)}` : '';
  const isExpected = shells.every(({ tool }) => tool !== '*') && runsScripts(context.skill);
  const remedy = isExpected
    ? 'Narrow it to the scripts that the skill runs'
    : 'Name only the commands that the skill needs, as in `Bash(git status:*)`';
  return {
    at,
    message: `\`allowed-tools\` lets the agent run any shell command without asking${through}`,
    ...(context.options.tools
      ? { subject: 'Bash', cause: 'Bash', help: `${remedy}, or add it ${IN_TOOLS}` }
      : { ...allowable('Bash', remedy, context), severity: isExpected ? 'info' : undefined }),
  };
}

/** The fields of a problem that one entry in `allow` would settle. */
function allowable(subject: string, remedy: string, context: Context): Partial<Problem> {
  const allow = [...context.options.allow, subject];
  return {
    subject,
    cause: subject,
    help: `${remedy}, or add ${quote(subject)} ${IN_ALLOW}`,
    causeHelp: `${remedy}, or accept it with ${context.configWith({ allow })}`,
  };
}

/** Whether a skill's text names a script: one of its own, or one that its plugin shares. */
function runsScripts({ files, documents, paths }: Skill): boolean {
  const isNamed = ({ path }: SkillFile): boolean =>
    !isMarkdown(path) && documents.some(({ text }) => text.includes(baseName(path)));
  return (
    files.some((file) => isNamed(file) && isScript(file.name, () => file.content.text)) ||
    paths.some(({ status, path }) => status === 'found' && isScript(path, () => ''))
  );
}

function placeOf({ text }: Grant, field: Field): Span {
  const whole = new RegExp(String.raw`(?<![\w(])${escapeRegExp(text)}(?![\w(])`);
  const offset = field.source.search(whole);
  const start = field.start + offset;
  return offset < 0 ? field : { file: field.file, start, end: start + text.length };
}

function isAllowed(line: string, { allow }: Context['options']): boolean {
  return allow.some(
    (start) => line === start || (line.startsWith(`${start} `) && !CHAINING.test(line)),
  );
}
