// Lowers a problem's severity to what follows from whose skill it is, who reads the file, and which
// harnesses are in use. A rule that the config sets is left as it is.
import { isPluginRule } from '../config/check-rules.js';
import { homeOf, type Root, type Severity, SEVERITY_RANK, type Skill } from '../model/index.js';
import { isSampleSkill } from '../references/index.js';
import { groupBy, isMarkdown, isWithin, wordList } from '../util/index.js';
import { hasBuildFile } from '../workspace/skill-files.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { problemKey, type Raised } from './run-rules.js';
import type { Selection } from './selection.js';

/** Rules about what a file points to. Their faults stop only a reader who follows the pointer. */
const REFERENCE_RULES = wordList(`link-anchor link-dangling path-dangling path-stale reference-case
  reference-escapes-skill reference-install-path reference-machine-path reference-section
  skill-unknown task-unknown`);
/** Rules about what a loader accepts, on which the specification is stricter than most harnesses. */
const LOADING_RULES = wordList(`description-length entry-filename file-encoding frontmatter-missing
  frontmatter-schema frontmatter-syntax name-format name-matches-directory`);
/** Rules that matter whoever wrote the skill: they find a risk, or a cost to the project's own skills. */
const FOR_ANY_OWNER = wordList('approval-stale capability-grant catalog-budget hidden-text');
/** Rules that look at all of a skill's harnesses at once, and so know best which of them count. */
const COMPARING_RULES = wordList('not-portable variable-unknown');

/** The start of a path, up to a folder of test inputs or a plugin's template. Their faults are there on purpose. */
const TEST_INPUTS =
  /^(?:.*?\/)??(?:(?:test[-_])?fixtures|__fixtures__|testdata|[._]?plugin[-_]template)(?=\/)/;
/** The top of a repository, and the `skills/` of the repository or of one of its packages. */
const INSTALLERS_LOOK = /^$|^(?:packages\/[^/]+\/)?skills(?:\/|$)/;
const CEILING_BY_READER = { agent: 'error', person: 'warning', nobody: 'info' } as const;
const STRICT_TOOLS_REFUSE = "the specification's validator and other strict tools refuse it";
const UPDATE_UNDOES = 'The skill is installed, so an update will undo an edit: tell its author';
const FOR_THEIR_AUTHORS = {
  key: 'installed',
  least: 2,
  help: 'These are in installed skills, so an update will undo an edit. Update them, or tell their authors',
};

interface Case extends Raised {
  readonly workspace: OpenWorkspace;
  readonly selection: Selection;
  /** The skill that holds the problem's file. */
  readonly skill?: Skill;
  /** The root from which the profile that raised the problem sees that file. */
  readonly root?: Root;
  /** Another profile raised the same problem as an error. */
  readonly isErrorElsewhere: boolean;
}

export function weigh(
  all: readonly Raised[],
  workspace: OpenWorkspace,
  selection: Selection,
): Raised[] {
  return [...groupBy(all, problemKey).values()].flatMap((sameProblem) =>
    sameProblem.map((raised) => {
      const { profile, problem } = raised;
      const skill = workspace.skillAt(problem.at.file);
      const roots = rootsOver(problem.at.file, workspace);
      const root = roots.find(({ harness }) => harness.id === profile);
      const isErrorElsewhere = sameProblem.some(
        (other) => other.profile !== profile && other.severity === 'error',
      );
      const given = { ...raised, workspace, selection, skill, root, isErrorElsewhere };
      return { ...raised, ...weighed(given) };
    }),
  );
}

/** The roots through which harnesses read a file. */
export function rootsOver(file: string, workspace: OpenWorkspace): Root[] {
  const roots = workspace.skillAt(file)?.views.map(({ root }) => root);
  return roots ?? workspace.roots.filter(({ path }) => isWithin(path, file));
}

function weighed(given: Case): Pick<Raised, 'severity' | 'problem'> {
  const { rule, problem, skill, isConfigured, isErrorElsewhere } = given;
  const ceilings = [byHarness, bySpecification, byReader, byOwner].map((ceilingOf) =>
    isConfigured || isPluginRule(rule.id) ? 'error' : ceilingOf(given),
  );
  const severity = ceilings.reduce(
    (least, each) => (SEVERITY_RANK[each] < SEVERITY_RANK[least] ? each : least),
    given.severity,
  );
  const isOnlyStrict =
    severity !== given.severity && bySpecification(given) === severity && !isErrorElsewhere;
  const isOthersFault =
    severity === 'error' && skill?.origin === 'installed' && !FOR_ANY_OWNER.includes(rule.id);
  return {
    severity,
    problem: {
      ...problem,
      ...(isOnlyStrict && { effect: STRICT_TOOLS_REFUSE }),
      ...(isOthersFault && {
        help: [problem.help ?? [], UPDATE_UNDOES].flat().join('. '),
        causeHelp: FOR_THEIR_AUTHORS.help,
        widerCauses: [FOR_THEIR_AUTHORS],
        foldsByHelp: false,
      }),
      ...(problem.edits && !mayEdit(given) && { edits: [] }),
    },
  };
}

function byHarness({ rule, root, severity }: Case): Severity {
  if (!root || root.presence === 'in-use' || COMPARING_RULES.includes(rule.id)) return 'error';
  return root.presence === 'signs-only' && severity === 'error' ? 'error' : 'info';
}

/** A skill that is never installed elsewhere has only to load in the project's own harnesses. */
function bySpecification(given: Case): Severity {
  const { rule, problem, skill, root, workspace, isErrorElsewhere } = given;
  if (!skill || root?.harness.kind !== 'standard' || !LOADING_RULES.includes(rule.id))
    return 'error';
  if (problem.isHouseRule || workspace.config.profiles.length > 0) return 'error';
  if (skill.origin === 'published') return isReadByOwnCode(skill, workspace) ? 'warning' : 'error';
  // A link into the shared root offers the skill to other harnesses, and here nothing shows which.
  const isLinkedIn = skill.views.some((view) => view.root === root && view.seenAt !== view.path);
  if (isLinkedIn && workspace.guides.length === 0) return 'error';
  // Some harness must read the root, so where we know of none, the refusal of any one counts.
  const hasHarness = skill.views.some(
    (view) => view.harness.kind !== 'standard' && view.root.presence !== 'unlikely',
  );
  return !hasHarness && isErrorElsewhere ? 'error' : 'warning';
}

/** Skills deep inside a program, where no harness or installer looks, have a loader of the program's own. */
function isReadByOwnCode({ views }: Skill, { files }: OpenWorkspace): boolean {
  return (
    views.every(({ root }) => !root.plugin && !INSTALLERS_LOOK.test(root.path)) &&
    hasBuildFile(files)
  );
}

function byReader({ rule, problem, skill, workspace, selection }: Case): Severity {
  const { file, start } = problem.at;
  if (FOR_ANY_OWNER.includes(rule.id)) return 'error';
  const inputs = TEST_INPUTS.exec(file)?.[0];
  const isTestInput =
    inputs !== undefined &&
    !isWithin(skill?.dir || file, inputs) &&
    !selection.namesWithin?.(inputs) &&
    workspace.skills.some(({ path }) => !TEST_INPUTS.test(path));
  if (isTestInput) return 'info';
  if (!REFERENCE_RULES.includes(rule.id))
    return skill && isSampleSkill(skill, workspace) && rule.id !== 'skill-not-loaded'
      ? 'info'
      : 'error';
  // Text that a broken fence let out of its block is a sample, whoever reads the file.
  const fences = isMarkdown(file) ? workspace.files.document(file).brokenFences : [];
  const isLetOut = fences.some(({ end, closer }) => end < start && start < (closer?.start ?? 0));
  return isLetOut ? 'info' : CEILING_BY_READER[workspace.readerOf(file)];
}

function byOwner({ rule, problem, severity, skill, workspace }: Case): Severity {
  if (skill?.origin !== 'installed' || severity === 'error' || FOR_ANY_OWNER.includes(rule.id))
    return 'error';
  // A clash between two skills stands on either of them, and the other may be the project's to mend.
  const others = (rule.scope ?? 'skill') === 'skill' ? [] : (problem.related ?? []);
  const origins = others.flatMap((path) => workspace.skillAt(path)?.origin ?? []);
  return origins.some((origin) => origin !== 'installed') ? 'warning' : 'info';
}

/** No fix touches a template, a copied manual or a test's input, or an installed skill unasked. */
function mayEdit(given: Case): boolean {
  const { problem, workspace, selection } = given;
  const edited = problem.edits?.flatMap(({ file }) => workspace.skillAt(file) ?? []) ?? [];
  return (
    byReader(given) !== 'info' &&
    edited.every((skill) => skill.origin !== 'installed' || selection.namesWithin?.(homeOf(skill)))
  );
}
