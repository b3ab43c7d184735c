// What could go wrong when text becomes a skill.
import type { Project } from '../../project/project.js';
import { livePlaceholders } from '../../analysis/index.js';
import { refuseGitSurprises } from '../../upkeep/git-guards.js';
import { listOf, quote, SkillsError, withUnixLines } from '../../util/index.js';
import type { Excerpt } from './excerpt.js';
import type { Trial } from './trial.js';

/** In characters. A shorter text may stand in two files by chance. */
const SHORTEST_COPY = 100;

/** Throws if the drafted skill would do harm. Otherwise says what the author should check. */
export function reviewConversion(excerpt: Excerpt, trial: Trial, project: Project): string[] {
  const { document, workspace: before, companion, fate, body } = excerpt;
  const { droppedKeys = [], strandedNames = [] } = trial.conversion ?? {};
  const { path, text } = document;
  const source = project.quoted(path);
  const listed = (items: readonly string[]): string => listOf([...new Set(items)].map(quote), 20);

  if (fate !== 'kept' || before.files.isGitIgnored(path))
    refuseGitSurprises(project, trial.draft, new Map([[path, trial.skill.path]]));
  const dropped = listed(droppedKeys);
  if (dropped && fate === 'moved' && project.unrecoverable([path]).length > 0)
    throw new SkillsError(
      `The skill cannot take ${dropped} from ${source}, and git could not bring that file back. Commit it first, or give --keep.`,
    );

  const wasTemplate = companion?.kind === 'command' || before.skillAt(path)?.path === path;
  const placeholders = livePlaceholders(trial.skill).filter(
    (each) => !wasTemplate && text.includes(each.text),
  );
  const command = placeholders.find(({ kind }) => kind === 'command');
  if (command)
    throw new SkillsError(
      `In a skill, ${quote(command.text)} would run as a command each time that the skill loads. Reword it in ${source} first.`,
    );

  const stillRead = trial.workspace.companions.map((each) => each.path);
  const lostImports = before.companions.filter(
    (each) => each.kind === 'import' && !stillRead.includes(each.path),
  );
  // Teams keep `AGENTS.md` and `CLAUDE.md` as copies of each other.
  const movedText = withUnixLines(text.slice(body.start, body.end)).trim();
  const copies = (
    fate !== 'kept' && movedText.length > SHORTEST_COPY ? trial.workspace.companions : []
  ).filter((each) => each.path !== path && withUnixLines(each.document.text).includes(movedText));
  const cautions = {
    'The same text still stands in': copies.map((each) => project.display(each.path)),
    'These keys were not carried over': droppedKeys,
    'In a skill, the harness replaces this text': placeholders.map((each) => each.text),
    [`These names meant files beside ${source}, and were left as written`]: strandedNames,
    'The moved text imported these files, which the agent must now open for itself':
      lostImports.map((each) => project.display(each.path)),
  };
  return Object.entries(cautions).flatMap(([caution, items]) =>
    items.length > 0 ? `${caution}: ${listed(items)}.` : [],
  );
}
