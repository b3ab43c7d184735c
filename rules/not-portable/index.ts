import { defineRule, placeOfValue, type Problem, sampleMap } from '../../src/kit/index.js';
import {
  invokersOf,
  type Placeholder,
  type SidecarFault,
  type Skill,
} from '../../src/model/index.js';
import { listOf, partition, quote, uniqueBy } from '../../src/util/index.js';
import { unportableNames } from './file-names.js';

const mirrored = (body: string): Record<string, string> => ({
  '.agents/skills/sort/SKILL.md': sampleMap('sort', { body }),
  '.claude/skills/sort': '-> ../../.agents/skills/sort',
});

/** Keys that change how a skill runs, with what to do for a harness that ignores each. Hints and grants do no harm. */
const BEHAVIOUR_KEYS: Readonly<Record<string, string>> = {
  when_to_use: 'Move the words that say when to use the skill into `description`',
  context: 'If the work needs an agent of its own, say so in the instructions too',
  model: 'If the work needs a certain model, say so in `compatibility`',
  hooks: 'Also tell the agent in the instructions to do what the hooks do',
  'disallowed-tools': 'Say in the instructions too which tools not to use',
  paths: 'Say in `description` too which files the skill is for',
};

const ARGUMENT_HELP = 'Also say in words what to work on, such as "the file that the user names"';
/** The skill already says what to do without them. */
const ARGUMENTS_OPTIONAL = /\bif (?:no )?`?\$ARGUMENTS\b/i;
const PLACEHOLDER_HELP: Partial<Record<Placeholder['kind'], string>> = {
  'all-arguments': ARGUMENT_HELP,
  argument: ARGUMENT_HELP,
  variable: "Give the path from the skill's own folder",
  command: 'Tell the agent in words to run the command',
};

const LOSSES: Record<SidecarFault['loses'], string> = {
  value: 'the value is ignored',
  file: 'the whole file is ignored',
  policy: 'the whole file is ignored, so the model may invoke the skill after all',
};

export default defineRule({
  id: 'not-portable',
  severity: 'warning',
  docs: {
    summary: 'A skill behaves alike in all its harnesses, and can be checked out on every system.',
    why: "Each harness silently ignores the keys and placeholders of the others, so a skill that only the user may start in one fires by itself in the next. Also reported: a name that replaces a built-in, a bad value in Codex's `agents/openai.yaml`, and files that Windows or macOS cannot check out, such as `aux/`, or `Guide.md` beside `guide.md`.",
    bad: mirrored('Sort $ARGUMENTS.'),
    good: mirrored('Sort the file that the user names.'),
  },
  check({ skill, report }) {
    // The check covers every view of the skill, so it runs for the first alone.
    if (skill !== skill.views[0]) return;
    unportableNames(skill).forEach(report);
    for (const { at, harness, key, message, loses } of skill.sidecarFaults)
      report({
        at,
        message: `${message} (${harness.id}: ${LOSSES[loses]})`,
        subject: key,
        cause: `sidecar:${key.replace(/\.\d+/g, '')}`,
        help: 'Correct the value',
      });
    const loaded = skill.views.filter((view) => view.harness.kind === 'program' && view.listing);
    const views = uniqueBy(loaded, ({ harness }) => harness.id);
    const sure = differences(views.filter(({ root }) => root.presence === 'in-use'));
    sure.forEach(report);
    for (const problem of differences(views))
      if (!sure.some(({ subject }) => subject === problem.subject))
        report({ ...problem, severity: 'info' });
  },
});

function differences(views: readonly Skill[]): Problem[] {
  const comparisons = views.length > 1 ? [openToModel, openToUser, ignoredKeys, unfilled] : [];
  const problems = [replacedBuiltIn, ...comparisons].flatMap((find) => find(views) ?? []);
  return problems.map((problem) => ({ cause: problem.subject, ...problem }));
}

function namesOf(views: readonly Skill[]): string {
  const titles = views.map(({ harness }) => harness.title);
  return listOf(titles, 5);
}

/** A plugin's skills carry its name as a prefix, so replace nothing. */
function replacedBuiltIn(views: readonly Skill[]): Problem | undefined {
  const replacing = views.filter(
    ({ harness, name, root }) => root.layer !== 'plugin' && harness.builtInNames?.has(name),
  );
  if (!replacing[0]) return undefined;
  const { harness, name } = replacing[0];
  const isCommand = harness.builtInNames?.get(name) === 'command';
  return {
    at: placeOfValue(replacing[0], 'name'),
    subject: 'built-in',
    // A team that writes its own `code-review` wants its own.
    severity: isCommand ? undefined : 'info',
    message: `Skill ${quote(name)} takes the place of the built-in ${isCommand ? `command ${quote(`/${name}`)}` : 'skill'} in ${namesOf(replacing)}`,
    help: 'Unless that is intended, give it another name with `skills rename`',
  };
}

function openToUser(views: readonly Skill[]): Problem | undefined {
  const closed = views.filter((view) => invokersOf(view).model && !invokersOf(view).user);
  const ignoring = views.filter(({ harness }) => !harness.keys.includes('user-invocable'));
  const field = closed[0]?.frontmatter.field('user-invocable');
  if (!field || ignoring.length === 0) return undefined;
  return {
    at: field,
    subject: 'user-invocable',
    message: `\`user-invocable\` stops users from starting the skill in ${namesOf(closed)}, but not in ${namesOf(ignoring)}`,
    help: 'Say in the instructions what to do when a user starts it by name',
  };
}

function openToModel(views: readonly Skill[]): Problem | undefined {
  const manual = views.find((view) => {
    const by = view.listing?.hiddenBy;
    if (invokersOf(view).model || !invokersOf(view).user || by?.key === 'description') return false;
    // A switch in someone's settings is not the skill's own.
    return view.files.some(({ path }) => path === by?.at.file);
  });
  const by = manual?.listing?.hiddenBy;
  const automatic = views.filter((view) => invokersOf(view).model);
  if (!manual || !by || automatic.length === 0) return undefined;
  // If a broken settings file was meant to hide the skill, that has a finding already.
  if (manual.sidecarFaults.some(({ loses }) => loses === 'policy')) return undefined;
  const remedies = automatic.flatMap(({ harness }) => harness.hiddenWith ?? []);
  return {
    at: by.at,
    subject: 'invocation',
    cause: `invocation:${namesOf(automatic)}`,
    message: `${quote(by.key)} stops the model from starting the skill in ${manual.harness.title}, but not in ${namesOf(automatic)}`,
    help:
      remedies.length > 0
        ? `Add ${listOf([...new Set(remedies)])}`
        : 'Say in `description` that it is to be used only when the user asks for it',
  };
}

function ignoredKeys(views: readonly Skill[]): Problem[] {
  return Object.entries(BEHAVIOUR_KEYS).flatMap(([key, help]) => {
    const [reading, ignoring] = partition(views, ({ harness }) => harness.keys.includes(key));
    const field = reading[0]?.frontmatter.field(key);
    if (!field || field.value === null || field.value === 'inherit' || ignoring.length === 0)
      return [];
    const message = `Key ${quote(key)} works in ${namesOf(reading)}, but is ignored by ${namesOf(ignoring)}`;
    return { at: field.key, subject: key, message, help };
  });
}

/** A bare `$1` may be a price or shell code, unless the skill says that it takes arguments. */
function helpFor({ kind, text }: Placeholder, { frontmatter }: Skill): string | undefined {
  if (kind !== 'position') return PLACEHOLDER_HELP[kind];
  const takesArguments = ['argument-hint', 'arguments'].some((key) => frontmatter.field(key));
  return takesArguments || text.startsWith('$ARGUMENTS') ? ARGUMENT_HELP : undefined;
}

/** Placeholders that some harness leaves unfilled, with one finding for each remedy. */
function unfilled(views: readonly Skill[]): Problem[] {
  const found = views.flatMap((view) =>
    view.placeholders(view.map).flatMap((at) => {
      const help = helpFor(at, view);
      return help === undefined ? [] : { view, at, help };
    }),
  );
  return uniqueBy(found, ({ help }) => help).flatMap(({ at, help }) => {
    const here = found.filter((each) => each.at.start === at.start);
    const [filling, ignoring] = partition(views, (view) => here.some((each) => each.view === view));
    if (ignoring.length === 0) return [];
    if (help === ARGUMENT_HELP && ARGUMENTS_OPTIONAL.test(views[0]?.map.body ?? '')) return [];
    const subject = help === ARGUMENT_HELP ? 'arguments' : at.kind;
    const message = `${quote(at.text.replaceAll('`', ''))} is filled in by ${namesOf(filling)}, but stays literal text in ${namesOf(ignoring)}`;
    return { at, subject, message, help };
  });
}
