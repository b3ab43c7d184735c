import {
  defineRule,
  type Document,
  listOf,
  quote,
  sampleConfig,
  sampleMap,
  textOption,
  textsOption,
  wholeFile,
  withUnixLines,
} from '../src/kit/index.js';

const POINTER = /[\w./-]{1,300}\.md\b/g;
const shared = {
  ...sampleConfig('docs-not-updated', ['error', { docs: ['docs/skills.md'] }]),
  'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'New steps.' }),
};

export default defineRule({
  id: 'docs-not-updated',
  severity: 'error',
  optIn: true,
  needsBase: true,
  docs: {
    summary: 'With `--base`, a change to a Map comes with a change to its declared docs.',
    why: 'Docs that describe a skill go stale otherwise. A change that only moves link targets, which the docs do not mention, is exempt.',
    before: { 'skills/pdf/SKILL.md': sampleMap('pdf'), 'docs/skills.md': 'Old steps.\n' },
    bad: { ...shared, 'docs/skills.md': 'Old steps.\n' },
    good: { ...shared, 'docs/skills.md': 'New steps.\n' },
  },
  options: {
    schema: {
      docs: textsOption('Project paths that must change when the Map does.'),
      waiver: textOption('Text in a commit message that lifts the demand.'),
    },
    defaults: { docs: [] as string[], waiver: '[skip docs]' },
  },
  check({
    skill: { map },
    before,
    workspace: { change, files },
    options: { docs, waiver },
    report,
  }) {
    if (!change?.paths.has(map.path)) return;
    if (
      waiver &&
      change.commitMessages.some((message) => message.toLowerCase().includes(waiver.toLowerCase()))
    )
      return;

    const moved = before && movedPointers(before.map, map);
    const stale = docs.filter(
      (path) =>
        !change.paths.has(path) &&
        files.kind(path) &&
        (!moved || moved.some((target) => files.document(path).text.includes(target))),
    );
    if (stale.length === 0) return;
    report({
      at: wholeFile(map.path),
      message: `The Map changed, and ${listOf(stale.map(quote))} did not`,
      help: `Update the docs${waiver && `, or put ${quote(waiver)} in a commit message`}`,
    });
  },
});

/** The targets that differ, if nothing else does. */
function movedPointers(before: Document, after: Document): string[] | undefined {
  const [then, now] = [before, after].map(({ text }) => withUnixLines(text).replace(POINTER, ''));
  if (then !== now) return undefined;
  const [old = [], current = []] = [before, after].map(
    ({ text }): string[] => text.match(POINTER) ?? [],
  );
  return [...old, ...current].filter(
    (target) => !old.includes(target) || !current.includes(target),
  );
}
