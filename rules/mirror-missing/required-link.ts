import type { Problem } from '../../src/kit/index.js';
import type { Files, Skill } from '../../src/model/index.js';
import {
  ancestors,
  childPath,
  joinPath,
  quote,
  relativePath,
  wholeFile,
} from '../../src/util/index.js';

/** What is wrong with the link that a skill must have in `folder`. */
export function requiredLinkProblem(
  skill: Skill,
  folder: string,
  files: Files,
): Problem | undefined {
  const mirrors = joinPath(skill.root.base, folder);
  const link = childPath(mirrors, skill.dirName);
  const [wanted, actual] = [relativePath(mirrors, skill.dir), files.linkTarget(link)];
  const isRootLinked = actual === undefined && files.realPath(link) === skill.dir;
  if (skill.flat || skill.refusal || actual === wanted || isRootLinked || files.isGitIgnored(link))
    return undefined;

  // In a linked folder, `../` would lead somewhere else.
  const isPlain = [mirrors, ...ancestors(mirrors)].every((dir) => !files.linkTarget(dir));
  const make = { kind: 'link', file: link, target: wanted } as const;
  const help = `Run ${quote(`ln -sfn ${wanted} ${link}`)}`;
  if (actual !== undefined) {
    return {
      at: wholeFile(link),
      message: `Link points to ${quote(actual)}, not ${quote(wanted)}`,
      help,
      edits: isPlain ? [{ kind: 'unlink', file: link }, make] : [],
      explains: [{ rule: 'symlink-broken', file: link }],
    };
  }
  if (files.kind(link)) {
    return {
      at: wholeFile(skill.path),
      message: `${quote(link)} is a copy, not a link to this skill`,
      help: `Replace it with a link to ${quote(wanted)}`,
      explains: [{ rule: 'mirror-drift', file: childPath(link, 'SKILL.md') }],
    };
  }
  return {
    at: wholeFile(skill.path),
    message: `The link ${quote(link)} is missing`,
    help,
    edits: isPlain ? [make] : [],
  };
}
