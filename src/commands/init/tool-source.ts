// Where a project gets this tool from. It is on no registry, so only the user can say.
import type { FileTree } from '../../files/tree.js';
import { LARGEST_JSON, parseJson } from '../../parse/json-file.js';
import { quote, SkillsError } from '../../util/index.js';

export interface ToolRepository {
  /** What `git clone` takes. */
  readonly url: string;
  /** A tag or commit. */
  readonly rev: string;
  /** `owner/name`, if it is on GitHub. */
  readonly github?: string;
}

export interface ToolSource {
  readonly repository?: ToolRepository;
  /** The project's package.json names it. */
  readonly isDependency: boolean;
}

const SHORTHAND = /^(?:(github|gitlab|bitbucket):)?(\w[\w-]*\/[\w.-]+)$/;
const HOSTS: Record<string, string> = { gitlab: 'gitlab.com', bitbucket: 'bitbucket.org' };
const GIT_URL = /^(?:(?:https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:|\/)[^\s'"`$\\]+$/;
const ON_GITHUB = /^(?:\w+:\/\/)?(?:[\w.-]+@)?github\.com[:/]([\w-]+\/[\w.-]+?)(?:\.git)?\/?$/;
const REV = /^\w[\w./+-]*$/;

/** @param given `URL#REV`, which comes before what package.json and its lock file record. */
export function toolSource(tree: FileTree, given?: string): ToolSource {
  const manifest = parseJson(tree.readText('package.json'));
  const spec = ['devDependencies', 'dependencies']
    .map((key) => manifest.string([key, 'skillsrc'])?.value)
    .find(Boolean);
  const isDependency = spec !== undefined;

  if (given !== undefined) {
    const repository = repositoryOf(given);
    if (repository) return { repository, isDependency };
    throw new SkillsError(
      `--from takes the URL of a git repository, \`#\` and a tag or commit, not ${quote(given)}.`,
    );
  }
  // A URL without `git` in front may be a tarball's.
  const isGit = spec !== undefined && !/^(?:https?:(?!.*\.git(?:#|$))|\/)/.test(spec);
  return { repository: isGit ? repositoryOf(spec, lockedCommit(tree)) : undefined, isDependency };
}

function lockedCommit(tree: FileTree): string | undefined {
  const lock = parseJson(tree.readText('package-lock.json', LARGEST_JSON));
  const resolved = lock.string(['packages', 'node_modules/skillsrc', 'resolved'])?.value ?? '';
  return /#([0-9a-f]{40,})$/.exec(resolved)?.[1];
}

function repositoryOf(spec: string, commit?: string): ToolRepository | undefined {
  const [address = '', written = ''] = spec.split('#');
  const rev = commit ?? written;
  const url = address
    .replace(
      SHORTHAND,
      (_, host: string, name: string) => `https://${HOSTS[host] ?? 'github.com'}/${name}`,
    )
    .replace(/^git\+/, '')
    // A token must not be copied into files that are committed.
    .replace(/^(https?:\/\/)[^/]*@/, '$1');
  return GIT_URL.test(url) && REV.test(rev)
    ? { url, rev, github: ON_GITHUB.exec(url)?.[1] }
    : undefined;
}
