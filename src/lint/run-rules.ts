import { isPluginRule } from '../config/check-rules.js';
import type { SettingsLayer } from '../config/config.js';
import { checkProblem } from '../config/plugin-shapes.js';
import {
  type Parts,
  type Problem,
  type Rule,
  type RuleContext,
  ruleLine,
  type Scope,
} from '../kit/index.js';
import type { Audience, RuleSettings, Severity, Skill, Workspace } from '../model/index.js';
import { profileOf } from '../profiles/profile.js';
import { groupBy, memoize, quote, reasonOf, SkillsError } from '../util/index.js';
import { earlierAudience } from '../workspace/history.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { EVERYTHING, type Selection } from './selection.js';
import { layersByFile, settingFor } from './settings.js';

/** A problem, with who raised it. */
export interface Raised {
  readonly rule: Rule;
  readonly problem: Problem;
  readonly severity: Severity;
  readonly profile?: string;
  /** The options that the rule ran with. */
  readonly options: object;
  /** The config sets the rule, so neither a skill's origin nor a file's reader lowers the severity. */
  readonly isConfigured: boolean;
}

/** Equal for the problems that several profiles raise about one fault. */
export function problemKey({ rule, problem }: Raised): string {
  const { at, subject = problem.message } = problem;
  return [rule.id, at.file, at.start, subject].join('\0');
}

/** One part of the model, ready for the rules of its scope. */
interface Subject {
  readonly scope: Scope;
  readonly part: Parts[Scope];
  /** Names it in a plugin's failure, and decides which overrides apply to it as a whole. */
  readonly path: string;
  readonly profile?: string;
  /** It is a command file, read as a skill. */
  readonly isCommand?: boolean;
  readonly settings: readonly RuleSettings[];
  files(): readonly string[];
}

/**
 * The rules that also check command files. A command need not be valid to the specification, so of
 * the rules on loading only the errors count: the faults by which it loses its frontmatter.
 */
const FOR_COMMANDS: Readonly<Partial<Record<string, 'all' | 'errors'>>> = {
  'capability-grant': 'all',
  'hidden-text': 'all',
  'file-encoding': 'errors',
  'frontmatter-misread': 'errors',
  'frontmatter-missing': 'errors',
  'frontmatter-syntax': 'errors',
};

export interface RunOptions {
  readonly rules: readonly Rule[];
  /** Defaults to those of the workspace's config. */
  readonly layers?: readonly SettingsLayer[];
  readonly selection: Selection;
  readonly onProgress?: (done: number, total: number) => void;
}

export function runRules(workspace: OpenWorkspace, options: RunOptions): Raised[] {
  return [...ruleSteps(workspace, options)].flat();
}

/** Checks one skill or audience at each step, so that a caller can pause between them. */
export function* ruleSteps(
  workspace: OpenWorkspace,
  { rules, layers = workspace.config.layers, selection, onProgress }: RunOptions,
): Generator<Raised[]> {
  const layersFor = layersByFile(layers);
  const hasOverrides = layers.some(({ matches }) => matches);
  const subjects = subjectsOf(workspace, selection);
  const byScope = groupBy(rules, ({ scope = 'skill' }) => scope);

  const settingsOf = memoize((fromProfile: Subject['settings']) =>
    memoize((variant: readonly SettingsLayer[]) =>
      memoize((rule: Rule) => settingFor(rule, fromProfile, variant)),
    ),
  );

  const checkSubject = (subject: Subject): Raised[] => {
    const raised: Raised[] = [];
    // Overrides can give each file its own options, so a rule runs once for each set of them.
    const files = hasOverrides ? subject.files() : [];
    const variants = new Set([subject.path, ...files].map(layersFor));
    const settingsUnder = settingsOf(subject.settings);
    for (const rule of byScope.get(subject.scope) ?? []) {
      const wanted = subject.isCommand ? FOR_COMMANDS[rule.id] : 'all';
      if (!wanted) continue;
      for (const variant of variants) {
        const { severity, isFixed, options, configured } = settingsUnder(variant)(rule);
        if (severity === 'off') continue;
        const report = (problem: Problem): void => {
          if (isPluginRule(rule.id)) checkProblem(problem);
          if (wanted === 'errors' && (problem.severity ?? rule.severity) !== 'error') return;
          const own = layersFor(problem.at.file);
          if (own !== variant) return void variants.add(own);
          raised.push({
            rule,
            problem,
            severity: isFixed ? severity : (problem.severity ?? severity),
            options,
            profile: problem.harness?.id ?? subject.profile,
            isConfigured: configured !== undefined,
          });
        };
        const configWith = (more: object): string =>
          ruleLine(rule.id, [severity, { ...configured, ...more }]);
        check(rule, { workspace, options, report, configWith, ...subject.part }, subject.path);
      }
    }
    return raised;
  };

  for (const [index, subject] of subjects.entries()) {
    onProgress?.(index, subjects.length);
    yield checkSubject(subject);
  }
}

/** Whether a rule can find anything in some part of the workspace. */
export function isInForce(rule: Rule, workspace: OpenWorkspace): boolean {
  if (rule.needsBase && !workspace.change) return false;
  const layersFor = layersByFile(workspace.config.layers);
  return subjectsOf(workspace, EVERYTHING).some(
    (subject) =>
      subject.scope === (rule.scope ?? 'skill') &&
      [subject.path, ...subject.files()].some(
        (file) => settingFor(rule, subject.settings, layersFor(file)).severity !== 'off',
      ),
  );
}

function check(rule: Rule, context: RuleContext<Scope, object>, path: string): void {
  if (!isPluginRule(rule.id)) return rule.check(context);
  try {
    const result: unknown = (rule.check as (given: typeof context) => unknown)(context);
    if (!(result instanceof Promise)) return;
    result.catch(() => undefined);
    throw new Error('`check` must not be async');
  } catch (error) {
    throw new SkillsError(
      `Rule ${quote(rule.id)} failed on ${quote(path || '.')}: ${reasonOf(error)}`,
      { code: 'plugin', cause: error },
    );
  }
}

function subjectsOf(workspace: OpenWorkspace, selection: Selection): Subject[] {
  const { change } = workspace;
  const maps = (skills: readonly Skill[]): string[] => skills.map(({ path }) => path);
  // Skills that share one list have their settings worked out once.
  const plainSettings = memoize((rules: RuleSettings) => [rules]);
  const ofHarness = (
    holder: Skill | Audience,
    sample?: Skill,
  ): Pick<Subject, 'profile' | 'settings'> => ({
    profile: holder.harness.id,
    settings:
      sample && Object.keys(sample.settings).length > 0
        ? [profileOf(holder).rules, sample.settings]
        : plainSettings(profileOf(holder).rules),
  });

  const selected = workspace.skills.filter(selection.hasSkill);
  const ofSkill = (skill: Skill): Subject => ({
    scope: 'skill',
    part: { skill, before: change?.earlier(skill) },
    path: skill.path,
    files: () => skill.files.map(({ path }) => path),
    ...ofHarness(skill, skill),
  });
  const commands = workspace.commandFiles
    .filter(({ path }) => selection.hasFinding(path))
    .map((command) => ({ ...ofSkill(command), isCommand: true }));
  const audiences = workspace.audiences.map((audience): Subject => {
    const seen = audience.roots.flatMap((root) => root.skills);
    return {
      scope: 'audience',
      part: { audience, before: earlierAudience(audience, workspace) },
      path: audience.path,
      files: () => maps(seen),
      ...ofHarness(audience, seen[0]),
    };
  });
  const whole: Subject = {
    scope: 'workspace',
    part: { selected, before: change?.before },
    path: '',
    settings: [turnedOnByProfiles(workspace)],
    files: () => [...maps(workspace.skills), ...workspace.guides.map(({ path }) => path)],
  };
  return [...selected.map(ofSkill), ...commands, ...audiences, whole];
}

/**
 * A workspace has many profiles, so any one of them can turn a workspace rule on, and none can set
 * it further.
 */
function turnedOnByProfiles({ roots }: Workspace): RuleSettings {
  const settings = roots.flatMap((root) => Object.entries(profileOf(root).rules));
  return Object.fromEntries(
    settings
      .filter(([, { severity = 'off' }]) => severity !== 'off')
      .map(([id, { severity }]) => [id, { severity }]),
  );
}
