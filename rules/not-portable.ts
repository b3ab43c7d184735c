import { defineRule, type Problem, sampleMap } from '../src/kit/index.js';
import { invokersOf, type Placeholder, type SidecarFault, type Skill } from '../src/model/index.js';
import { listOf, quote, uniqueBy } from '../src/util/index.js';

const mirrored = (body: string): Record<string, string> => ({
  '.agents/skills/sort/SKILL.md': sampleMap('sort', { body }),
  '.claude/skills/sort': '-> ../../.agents/skills/sort',
});

/** Keys that change how a skill runs, with what to do for a harness that ignores each. Hints and grants do no harm. */
const BEHAVIOUR_KEYS: Readonly<Record<string, string>> = {
  when_to_use: 'Move the words that say when to use the skill into `description`',
  context: 'If the work needs an agent of its own, say so in the Map too',
  hooks: 'Have the Map ask for what the hooks do, too',
  'disallowed-tools': 'Say in the Map too which tools not to use',
  paths: 'Say in `description` too which files the skill is for',
};

const ARGUMENT_HELP = 'Also say in words what to work on, such as "the file that the user names"';
/** The Map already says what to do without them. */
const ARGUMENTS_OPTIONAL = /\bif (?:no )?`?\$ARGUMENTS\b/i;
const PLACEHOLDER_HELP: Partial<Record<Placeholder['kind'], string>> = {
  'all-arguments': ARGUMENT_HELP,
  argument: ARGUMENT_HELP,
  variable: "Give the path from the skill's own folder",
  command: 'Have the Map tell the agent to run the command',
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
    summary: 'A skill that several harnesses load behaves alike in all of them.',
    why: 'Each harness ignores the keys and placeholders of the others without a word, so a skill that only the user may start in one fires by itself in the next. This also checks `agents/openai.yaml`, where one bad value makes Codex ignore the rest.',
    bad: mirrored('Sort $ARGUMENTS.'),
    good: mirrored('Sort the file that the user names.'),
  },
  check({ skill, report }) {
    // The check covers every view of the skill, so it runs for the first alone.
    if (skill !== skill.views[0]) return;
    for (const { at, harness, key, message, loses } of skill.sidecarFaults) {
      report({
        at,
        message: `${message} (${harness.id}: ${LOSSES[loses]})`,
        subject: key,
        cause: `sidecar:${key.replace(/\.\d+/g, '')}`,
        help: 'Correct the value',
      });
    }
    if (skill.views.length < 2) return;
    const loaded = skill.views.filter(
      ({ harness, listing }) => harness.title !== undefined && listing,
    );
    const views = uniqueBy(loaded, ({ harness }) => harness.id);
    if (views.length < 2) return;
    for (const problem of [...whoMayInvoke(views), ...ignoredKeys(views), ...unfilled(views)])
      report(problem);
  },
});

function namesOf(views: readonly Skill[]): string {
  return listOf(
    views.map(({ harness }) => harness.id),
    5,
  );
}

function whoMayInvoke(views: readonly Skill[]): Problem[] {
  // A switch in someone's settings is not the skill's own.
  const manual = views.find((view) => {
    const by = view.listing?.hiddenBy;
    return (
      !invokersOf(view).model &&
      invokersOf(view).user &&
      by?.key !== 'description' &&
      view.files.some(({ path }) => path === by?.at.file)
    );
  });
  const by = manual?.listing?.hiddenBy;
  const automatic = views.filter((view) => invokersOf(view).model);
  // If a broken settings file was meant to hide the skill, that has a finding already.
  if (
    !manual ||
    !by ||
    automatic.length === 0 ||
    manual.sidecarFaults.some(({ loses }) => loses === 'policy')
  )
    return [];
  const remedies = automatic.flatMap(({ harness }) => harness.hiddenWith ?? []);
  return [
    {
      at: by.at,
      subject: 'invocation',
      cause: `invocation:${namesOf(automatic)}`,
      message: `${quote(by.key)} keeps the skill from the model in ${manual.harness.id}, but in ${namesOf(automatic)} the model can still invoke it`,
      help:
        remedies.length > 0
          ? `Add ${listOf([...new Set(remedies)])}`
          : 'Say in `description` that it is to be used only when the user asks for it',
    },
  ];
}

function ignoredKeys(views: readonly Skill[]): Problem[] {
  return Object.entries(BEHAVIOUR_KEYS).flatMap(([key, help]) => {
    const reading = views.filter(({ harness }) => harness.keys.includes(key));
    const ignoring = views.filter((view) => !reading.includes(view));
    const field = reading[0]?.frontmatter.field(key);
    if (!field || field.value === null || ignoring.length === 0) return [];
    const message = `Key ${quote(key)} is honoured by ${namesOf(reading)}, and ignored by ${namesOf(ignoring)}`;
    return { at: field.key, subject: key, cause: key, message, help };
  });
}

/**
 * Placeholders that some harness leaves unfilled, with one finding for each remedy.
 * `argument-placeholder` judges whether `$1` is meant as one.
 */
function unfilled(views: readonly Skill[]): Problem[] {
  const found = views.flatMap((view) =>
    view.placeholders(view.map).flatMap((at) => {
      const help = PLACEHOLDER_HELP[at.kind];
      return help === undefined ? [] : { view, at, help };
    }),
  );
  return uniqueBy(found, ({ help }) => help).flatMap(({ at, help }) => {
    const filling = views.filter((view) =>
      found.some((each) => each.view === view && each.at.start === at.start),
    );
    const ignoring = views.filter((view) => !filling.includes(view));
    if (ignoring.length === 0) return [];
    if (help === ARGUMENT_HELP && ARGUMENTS_OPTIONAL.test(views[0]?.map.body ?? '')) return [];
    const subject = help === ARGUMENT_HELP ? 'arguments' : at.kind;
    const message = `${quote(at.text.replaceAll('`', ''))} is replaced by ${namesOf(filling)}, and reaches the model as it is in ${namesOf(ignoring)}`;
    return { at, subject, cause: subject, message, help };
  });
}
