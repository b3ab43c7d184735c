import { defineRule, sampleSkill } from '../src/kit/index.js';
import {
  type Document,
  type Mention,
  replace,
  type Skill,
  type WiderCause,
} from '../src/model/index.js';
import {
  isExample,
  isGuarded,
  isHistoryFile,
  isInstruction,
  variableFor,
} from '../src/references/index.js';
import {
  dirName,
  escapeRegExp,
  groupBy,
  isMarkdown,
  joinPath,
  quote,
  relativePath,
} from '../src/util/index.js';

const HOME = String.raw`(?:~|\/root|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE|\$\{?\w*PROJECT_DIR\}?"?|\.)[\\/]`;
/** A harness's dot-folder, its plugin cache, or the mount of a hosted one, up to the skill's name. */
const LOCATION = String.raw`(?:(?:${HOME})?\.[a-z][\w-]*(?:[\\/](?:plugins(?:[\\/][\w.*-]+){1,5}|[a-z]+))?[\\/]skills?|\$\{?[A-Z]+_HOME\}?/skills|/mnt/skills/\w+)[\\/]`;
/** The line puts the skill there, or asks whether it is there. */
const INSTALLING =
  /\b(?:cp|ln|mv|rm|rsync|mkdir|unzip|clone|symlink|install(?:ed|ation|s)?)\b(?<!(?:npm|pip3?|pnpm|bun|yarn) install)|\[ -[def] |\|\|/i;

/** An alias, a cron job or a service runs away from the agent, and needs the whole path. */
const RUNS_ELSEWHERE = /^\s*(?:alias |ExecStart=|(?:[\d*][\d*/,-]* +){5})/;

/** Bounds the work for one file. */
const MOST_READ = 200;

const ANY_LOCATION: WiderCause = {
  key: 'anywhere',
  least: 2,
  message: 'Skills name their own files by paths that work only where one installer puts them',
  help: "Run `skills lint --rule reference-install-path --fix-unsafe` to give each path from the skill's own folder",
};

const runs = (path: string): Record<string, string> => ({
  '.claude-plugin/plugin.json': '{ "name": "office" }\n',
  'skills/pdf/scripts/fill.py': '',
  ...sampleSkill('pdf', { body: `Run \`python ${path}/scripts/fill.py\`.` }),
});

export default defineRule({
  id: 'reference-install-path',
  severity: 'warning',
  fix: 'unsafe', // The path may be meant for a person, or for a command that runs elsewhere.
  docs: {
    summary: "A skill that others install does not name its own files by one installer's location.",
    why: 'A plugin is kept in a cache, and each harness has a folder for the project and one for the user, so such a path fails for most who install the skill.',
    fixes: '`--fix-unsafe` writes the path from the folder of the skill.',
    bad: runs('~/.claude/skills/pdf'),
    good: runs('${CLAUDE_SKILL_DIR}'),
  },
  check({ skill, workspace: { files }, report }) {
    // A skill that is kept in a harness's own root is never installed elsewhere, so its path holds.
    if (skill.seenAt !== skill.path || (skill.root.conventional && !skill.root.plugin)) return;
    const names = [...new Set([skill.dirName, skill.name])];
    const clues = names.flatMap((name) => [`skills/${name}`, `/${name}/`, `\\${name}\\`]);
    for (const document of skill.documents) {
      if (!clues.some((clue) => document.text.includes(clue))) continue;
      const found = ownPathsIn(document, names);
      // The same file under several locations is a list of the places where it may be.
      const byFile = groupBy(found, ({ groups }) => groups[1] ?? '');
      const isList = (file: string): boolean =>
        new Set(byFile.get(file)?.map(({ groups }) => groups[0])).size > 1;
      for (const mention of found) {
        const [location = '', written = ''] = mention.groups;
        const path = joinPath(skill.dir, written.replaceAll('\\', '/'));
        const isMirrored = files.realPath(joinPath(skill.root.base, mention.text)) === path;
        if (!files.kind(path) || (isMirrored && !skill.root.plugin) || isList(written)) continue;
        if (!isFollowed(mention, document, skill)) continue;
        const right = portablePath(path, mention, document, skill);
        // A shell looks for a bare name on `PATH`, and not in the skill's folder.
        const isBare = !/[/$]/.test(right) && !isMarkdown(path);
        const isUsable = right !== '' && !(isBare && mention.region.kind.includes('code'));
        const isPublished = skill.origin === 'published';
        report({
          severity: isPublished ? 'warning' : 'info',
          at: mention,
          subject: mention.text,
          cause: location,
          message: `Path ${quote(mention.text)} works only if the skill is installed in ${quote(location.slice(0, -1))}`,
          help: isUsable
            ? `Write ${quote(right)}`
            : "Say in words to work from the skill's own folder",
          causeHelp: `Give each path from the skill's own folder${right && `, as in ${quote(right)}`}`,
          widerCauses: [ANY_LOCATION],
          edits: isUsable && isPublished ? [replace(mention, right)] : [],
        });
      }
    }
  },
});

/** The groups are the location, and the path inside the skill unless its folder is meant. */
function ownPathsIn(document: Document, names: readonly string[]): ReturnType<Document['find']> {
  const pattern = String.raw`(?<![\w./\\~}>-])(${LOCATION})(?:${names.map(escapeRegExp).join('|')})(?:[\\/]([\w./\\-]{0,200}\w)|/?(?![\w./\\-]))`;
  return document
    .find(new RegExp(pattern, 'g'))
    .slice(0, MOST_READ)
    .filter(({ groups, context }) => groups[1] !== undefined || /\bcd "?$/.test(context.before));
}

function isFollowed(mention: Mention, document: Document, skill: Skill): boolean {
  return (
    !isHistoryFile(document.path) &&
    !mention.text.endsWith('SKILL.md') &&
    !INSTALLING.test(mention.context.line.replaceAll(mention.text, '')) &&
    !RUNS_ELSEWHERE.test(mention.context.line) &&
    !isExample(mention) &&
    !isGuarded(mention) &&
    isInstruction(document, skill)
  );
}

/** Variables are filled in only in `SKILL.md`, and a link starts from its own file. */
function portablePath(path: string, { region }: Mention, document: Document, skill: Skill): string {
  if (region.inLink) return relativePath(dirName(document.path), path);
  const variable = document === skill.map ? variableFor('skill', skill) : undefined;
  return [variable, relativePath(skill.dir, path)].filter(Boolean).join('/');
}
