// Plans `skills new`. It drafts the skill and lints the draft, to learn how each harness reads it.
import { Draft } from '../../files/draft.js';
import type { Rule } from '../../kit/index.js';
import { lintPaths } from '../../lint/lint.js';
import { profileOf } from '../../profiles/profile.js';
import type { Project } from '../../project/project.js';
import { baseName, dirName, isWithin } from '../../util/index.js';
import { enrol } from './enrol.js';
import { reviewConversion } from './from-review.js';
import { conversionOf } from './from.js';
import { hasPlaceholder } from './placeholders.js';
import { NeedsAnswer, type NewRequest } from './request.js';
import { type Blueprint, scaffoldFiles } from './scaffold.js';
import { locateSkill, discover } from './locate.js';
import { openTemplate, templateFiles } from './template.js';
import { bestTrial, checkArguments, type Quoting, refuseFaults, type Trial } from './trial.js';
import { triggerSetFile } from './trigger-set.js';

export interface PlannedSkill extends Trial {
  readonly project: Project;
  /** With `--from`: what the author should check, each as a sentence. */
  readonly cautions: readonly string[];
}

export function planNew(request: NewRequest, given: Project, rules: readonly Rule[]): PlannedSkill {
  const { tree, display } = given;
  const { name, args, excerpt } = request;
  if (!name) throw new NeedsAnswer('name', 'Give the skill a name: `skills new NAME`.');
  checkArguments(args);

  const source = request.template ?? given.config.template;
  const template = source === undefined ? undefined : openTemplate(tree, source, display(source));
  const isHidden = (path: string): boolean =>
    template !== undefined && hasPlaceholder(template.mapText) && isWithin(template.dir, path);
  const config = { ...given.config, ignore: [...given.config.ignore, isHidden] };
  const workspace = given.workspace.bind(given);
  const context = { tree, display, config, workspace, quoted: given.quoted };
  const { views, dir, path, mirrors } = locateSkill(name, request, context);

  const written = request.description ?? excerpt?.frontmatter?.string('description')?.value;
  const description = written?.trim();
  if (!description)
    throw new NeedsAnswer('description', 'Give --description: what it does, and when to use it.');
  const isLoneFile = request.flat && views.every((view) => profileOf(view).discovery.flatSkills);
  const blueprint: Omit<Blueprint, 'quoteDescription'> = {
    ...request,
    name,
    description,
    views,
    dir,
    map: isLoneFile ? `${dir}.md` : path,
    title: name.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase()),
    category: baseName(dirName(dir)),
    teamSchemas: config.frontmatter,
  };

  const inspect = (draft: Draft): Trial => {
    const discovered = discover(draft, blueprint.map, context);
    const findings = lintPaths(discovered.workspace, rules, [blueprint.map]);
    return { ...discovered, draft, findings };
  };
  const samples = triggerSetFile(request, name, isLoneFile ? undefined : dirName(path));
  const attempt = (quoteDescription: Quoting, linkedFrom: readonly string[]): Trial => {
    const quoted = { ...blueprint, quoteDescription };
    const conversion = excerpt && conversionOf(excerpt, quoted);
    const files =
      conversion?.edits ?? (template ? templateFiles(template, quoted) : scaffoldFiles(quoted));
    // The author's requests take the place of a template's.
    const others = files.filter(({ file }) => file !== samples[0]?.file);
    const alone = inspect(new Draft(tree).apply([...others, ...samples]));
    const more = enrol(alone, linkedFrom);
    return { ...(more.length > 0 ? inspect(alone.draft.apply(more)) : alone), conversion };
  };
  const mirrored = bestTrial(description, (quoting) => attempt(quoting, mirrors));
  // Some loaders refuse a linked folder.
  const isRefused = mirrors.length > 0 && mirrored.skill.views.some(({ refusal }) => refusal);
  const trial = isRefused ? bestTrial(description, (quoting) => attempt(quoting, [])) : mirrored;
  refuseFaults(trial, { description, args }, rules);
  return {
    ...trial,
    project: given,
    cautions: excerpt ? reviewConversion(excerpt, trial, given) : [],
  };
}
