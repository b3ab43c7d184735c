// Makes a rename in the editor do what `skills move` does.
import { type FileRename, MessageType, type WorkspaceEdit } from 'vscode-languageserver';
import { type Step, writeSteps } from '../files/writer.js';
import { replace, type Replacement } from '../model/index.js';
import { type Moves, pathAfter } from '../references/index.js';
import { planMoves } from '../upkeep/plan-moves.js';
import { retarget } from '../upkeep/retarget.js';
import { groupBy, isWithin, listOf, partition, quote, reasonOf } from '../util/index.js';
import type { Session } from './session.js';
import type { Sessions } from './sessions.js';
import { editOfRewrites, rewritesOf } from './workspace-edit.js';

type LinkStep = Extract<Step, { kind: 'link' | 'unlink' }>;

/** What is left to do once the editor has renamed the files. An editor can change text, but no symbolic link. */
interface FollowUp {
  readonly session: Session;
  readonly moves: Moves;
  readonly links: readonly LinkStep[];
  readonly advice: string[];
}

export class Renames {
  /** By the renames that they wait for. */
  readonly #followUps = new Map<string, FollowUp[]>();

  constructor(private readonly sessions: Sessions) {}

  /** The edits that the editor makes before it renames the files. */
  willRename(renames: readonly FileRename[]): WorkspaceEdit | null {
    const located = renames.flatMap(({ oldUri, newUri }) => {
      const [from, to] = [this.sessions.locate(oldUri), this.sessions.locate(newUri)];
      return from && from.session === to?.session ? { ...from, to: to.path } : [];
    });
    const plans = [...groupBy(located, ({ session }) => session)].map(([session, group]) => {
      const moves = new Map(group.map(({ path, to }) => [path, to]));
      const nothing = { session, moves, edits: [], links: [], advice: [] };
      try {
        return concernsSkill(moves, session) ? planFor(moves, session) : nothing;
      } catch (error) {
        // The editor goes on with a rename that `skills move` would refuse.
        return { ...nothing, advice: [`No reference follows this rename. ${reasonOf(error)}`] };
      }
    });
    this.#followUps.set(keyOf(renames), plans);
    // VS Code would hide a message behind its question whether to make the edits, so advice waits.
    const { editor } = this.sessions;
    if (!editor.abilities.fileOperations?.didRename) plans.forEach(giveAdvice);
    const rewrites = plans.flatMap(({ edits, session }) => rewritesOf(edits, session));
    return rewrites.length > 0 ? editOfRewrites(rewrites, editor) : null;
  }

  didRename(renames: readonly FileRename[]): void {
    const followUps = this.#followUps.get(keyOf(renames)) ?? [];
    for (const followUp of followUps) {
      mendLinks(followUp);
      giveAdvice(followUp);
    }
    // An editor that undoes a rename takes back its own edits, and only says so afterwards.
    const undone = renames.map(({ oldUri, newUri }) => ({ oldUri: newUri, newUri: oldUri }));
    this.#followUps.set(keyOf(undone), followUps.map(reversed));
  }
}

function keyOf(renames: readonly FileRename[]): string {
  return JSON.stringify(renames.map(({ oldUri, newUri }) => [oldUri, newUri]).sort());
}

function giveAdvice({ session, advice }: FollowUp): void {
  if (advice.length > 0) session.editor.tell(advice.splice(0).join(' '), MessageType.Warning);
}

function mendLinks({ session, moves, links, advice }: FollowUp): void {
  // A link that was inside a renamed folder has moved with it.
  const steps = links.map((step) =>
    step.kind === 'link' ? step : { ...step, path: pathAfter(moves, step.path) },
  );
  try {
    writeSteps([{ top: session.top, steps }]);
  } catch (error) {
    advice.push(`Symbolic links did not follow this rename. ${reasonOf(error)}`);
  }
}

function reversed({ session, moves, links }: FollowUp): FollowUp {
  const opposite = { link: 'unlink', unlink: 'link' } as const;
  const back = links.toReversed().map((step) => ({ ...step, kind: opposite[step.kind] }));
  const movesBack = new Map([...moves].map(([from, to]) => [to, from]));
  return { session, moves: movesBack, links: back, advice: [] };
}

/** Any other rename is left to the editor's own Markdown support. */
function concernsSkill(moves: Moves, { project }: Session): boolean {
  const workspace = project.workspace();
  const { tree, links } = workspace.survey;
  const reached = [...workspace.skills.map(({ path }) => path), ...links].flatMap(
    (path) => tree.resolve(path)?.real ?? [],
  );
  const isOfSkill = (path: string): unknown =>
    workspace.skillAt(path) ?? reached.some((each) => isWithin(path, each));
  return (
    [...moves].flat().some(isOfSkill) ||
    retarget(workspace, moves).some(({ file }) => workspace.skillAt(file))
  );
}

function planFor(moves: Moves, session: Session): FollowUp & { edits: Replacement[] } {
  const { project } = session;
  const plan = planMoves(project, moves, { cannotRefuse: true });
  const { edits, draft, mirrors, leftovers } = plan;
  // The first steps make `edits`. Later ones mend links, and rewrite whole files such as the baseline.
  const later = draft.steps
    .slice(new Set(edits.map(({ file }) => file)).size)
    .filter(({ path }) => !mirrors.some((mirror) => isWithin(mirror.path, path)));
  const byFile = new Map<string, Replacement[]>(groupBy(edits, ({ file }) => file));
  for (const { kind, path: file } of later) {
    if (kind !== 'write' || !project.tree.entry(file)) continue;
    const whole = { file, start: 0, end: project.tree.readText(file).text.length };
    byFile.set(file, [replace(whole, draft.tree.readText(file).text)]);
  }
  const [held, unheld] = partition([...byFile.keys()], (file) => session.holds(file));
  session.noteEdited(held);

  const sentence = (verb: string, paths: readonly string[], rest: string): string[] => {
    const names = paths.map((path) => quote(pathAfter(moves, path)));
    return names.length > 0 ? [`${verb} ${listOf(names, 8)}${rest}`] : [];
  };
  const mentions = leftovers.map(({ file, line }) => `${file}:${line}`);
  const advice = [
    ...sentence('Save', held, ' to finish the rename.'),
    ...sentence('Update', unheld, ' by hand: your editor may have unsaved text there.'),
    ...sentence('Check', mentions, ', which may still mean the old path.'),
    ...(mirrors.length > 0 ? ['Run `skills sync` to update the mirrors.'] : []),
    ...plan.toDo,
  ];
  const links = later.filter((step) => step.kind === 'link' || step.kind === 'unlink');
  return { session, moves, links, advice, edits: held.flatMap((file) => byFile.get(file) ?? []) };
}
