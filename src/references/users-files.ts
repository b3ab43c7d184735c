// Paths that fit a file of the skill, and may as well mean one in the user's project.
import type { PathReference, Workspace } from '../model/index.js';
import { isWithin, relativePath, wordList } from '../util/index.js';

const SAMPLE_FOLDER =
  /^(?:(?:asset|example|sample|template|fixture|scaffold|skeleton|starter)s?|boilerplate|expected[\w-]*)$/i;

const COMMON_NAMES = new Set(
  wordList(`README.md CHANGELOG.md CONTRIBUTING.md SECURITY.md AGENTS.md CLAUDE.md GEMINI.md
  LICENSE LICENSE.md LICENSE.txt Makefile Dockerfile docker-compose.yml docker-compose.yaml
  .gitignore .env .env.example .npmrc .nvmrc package.json package-lock.json tsconfig.json
  requirements.txt pyproject.toml setup.py uv.lock go.mod Cargo.toml Gemfile pom.xml`),
);

/** Whether projects of all kinds have a file of this name. */
export function isCommonName(name: string): boolean {
  return COMMON_NAMES.has(name);
}

/**
 * True of a bare `package.json`, and of a path that leaves off the folder of samples that its file
 * is in: `src/app.ts` ends `assets/starter/src/app.ts`, but more often means the user's copy.
 */
export function mayMeanUsersFile(
  { mention, document, from }: PathReference,
  workspace: Workspace,
): boolean {
  if (mention.region.inLink) return false;
  if (isCommonName(mention.text)) return true;
  const owner = workspace.skillAt(document.path);
  if (!owner || !isWithin(owner.dir, from) || isWithin(from, document.path)) return false;
  const leftOff = relativePath(owner.dir, from).split('/');
  return leftOff.some((name) => SAMPLE_FOLDER.test(name));
}
