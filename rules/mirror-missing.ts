import { defineRule, sampleConfig, sampleMap, textOption } from '../src/kit/index.js';
import {
  ancestors,
  childPath,
  joinPath,
  quote,
  relativePath,
  wholeFile,
} from '../src/util/index.js';

const unlinked = {
  ...sampleConfig('mirror-missing', 'error'),
  '.agents/skills/pdf/SKILL.md': sampleMap('pdf'),
};

export default defineRule({
  id: 'mirror-missing',
  severity: 'error',
  optIn: true,
  fix: 'safe',
  docs: {
    summary: 'Every skill has its link in `.claude/skills`.',
    why: 'Claude Code scans only its own root. Links that git ignores are taken to be generated, and are not checked.',
    bad: unlinked,
    good: { ...unlinked, '.claude/skills/pdf': '-> ../../.agents/skills/pdf' },
  },
  options: {
    schema: { folder: textOption('The root that holds the links.') },
    defaults: { folder: '.claude/skills' },
  },
  check({ skill, workspace: { files }, options, report }) {
    const mirrors = joinPath(skill.root.base, options.folder);
    const link = childPath(mirrors, skill.dirName);
    const [wanted, actual] = [relativePath(mirrors, skill.dir), files.linkTarget(link)];
    const isRootLinked = actual === undefined && files.realPath(link) === skill.dir;
    if (
      skill.flat ||
      skill.refusal ||
      actual === wanted ||
      isRootLinked ||
      files.isGitIgnored(link)
    )
      return;

    // In a linked folder, `../` would lead somewhere else.
    const isPlain = [mirrors, ...ancestors(mirrors)].every((dir) => !files.linkTarget(dir));
    const make = { kind: 'link', file: link, target: wanted } as const;
    const help = `Run ${quote(`ln -sfn ${wanted} ${link}`)}`;
    if (actual !== undefined) {
      report({
        at: wholeFile(link),
        message: `Link points to ${quote(actual)}, not ${quote(wanted)}`,
        help,
        edits: isPlain ? [{ kind: 'unlink', file: link }, make] : [],
        explains: [{ rule: 'symlink-broken', file: link }],
      });
    } else if (files.kind(link)) {
      report({
        at: wholeFile(skill.path),
        message: `${quote(link)} is a copy, not a link to this skill`,
        help: `Replace it with a link to ${quote(wanted)}`,
        explains: [{ rule: 'mirror-drift', file: childPath(link, 'SKILL.md') }],
      });
    } else {
      report({
        at: wholeFile(skill.path),
        message: `The link ${quote(link)} is missing`,
        help,
        edits: isPlain ? [make] : [],
      });
    }
  },
});
