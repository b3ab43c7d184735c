import { contains, realPath, throughNoLink, typedPath } from '../../files/native-paths.js';
import { rulesFor } from '../../project/lint-project.js';
import { locateTarget, markedAbove, type Target } from '../../project/locate.js';
import { openProject } from '../../project/project.js';
import { keepMirrorsInStep } from '../../upkeep/mirror-edits.js';
import { dirName, SkillsError } from '../../util/index.js';
import type { WriteOptions } from '../apply.js';
import { applyLinksOrCopies } from '../links-or-copies.js';
import { openExcerpt } from './excerpt.js';
import { describeNew } from './output.js';
import { oneLine } from './placeholders.js';
import { type PlannedSkill, planNew } from './plan.js';
import { untilAnswered } from './prompt.js';
import type { NewRequest } from './request.js';

/** Paths are as the user typed them. */
export interface NewOptions
  extends WriteOptions, Omit<NewRequest, 'here' | 'excerpt' | 'args' | 'now'> {
  /** `FILE` or `FILE#ANCHOR`. */
  readonly from?: string;
  readonly keep?: boolean;
  readonly args: readonly (readonly [name: string, help: string])[];
}

export async function runNew(given: NewOptions): Promise<void> {
  const [plan, options] = await untilAnswered(given, (answered) => draftNew(answered, true));
  await applyLinksOrCopies(
    (canLink) => (canLink ? plan : draftNew(options, false)),
    describeNew,
    given,
  );
}

async function draftNew(options: NewOptions, canLink: boolean): Promise<PlannedSkill> {
  const { from, keep = false } = options;
  if (from === undefined && keep)
    throw new SkillsError('--keep applies to the file of --from. Give --from too.');
  if (from !== undefined && options.template !== undefined)
    throw new SkillsError('Give --from or --template, not both: each supplies the text.');
  const cwd = realPath(options.cwd);
  const dir = options.dir === undefined ? undefined : throughNoLink(typedPath(cwd, options.dir));
  const project = openProject(options, targetFor(cwd, dir));

  const excerpt = from === undefined ? undefined : openExcerpt(project, from, keep);
  // A package's own instructions belong with that package's skills.
  const source = excerpt?.companion?.path;
  const request = {
    ...options,
    excerpt,
    here: source === undefined ? project.pathOf('.') : dirName(source),
    dir: dir && project.pathOf(dir),
    template: options.template === undefined ? undefined : project.pathOf(options.template),
    args: options.args.map(([name, help]) => ({ name: name.trim(), help: oneLine(help) })),
    now: new Date(),
  };
  const trial = planNew(request, project, await rulesFor(project, false));
  const mirrors = keepMirrorsInStep(project, trial.draft, canLink);
  const findings = trial.findings.filter(
    ({ rule }) => rule !== 'mirror-missing' || mirrors.length === 0,
  );
  return { ...trial, findings };
}

/** A `--dir` that is in no project is opened by itself, so that nothing around it is read. */
function targetFor(cwd: string, dir: string | undefined): Target {
  const own = locateTarget(cwd);
  if (dir === undefined || contains(own.top, dir)) return own;
  return { ...own, top: markedAbove(dir) ?? dir };
}
