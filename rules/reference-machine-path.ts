import { defineRule, sampleSkill } from '../src/kit/index.js';
import type { Mention, Workspace } from '../src/model/index.js';
import { followsRunner, isCalledFor, isHypothetical } from '../src/references/index.js';
import { quote } from '../src/util/index.js';

/** Home folders on macOS, Linux and Windows, the last also as WSL, Cygwin and Git Bash spell it. */
const HOMES = String.raw`(?:(?:\/mnt|\/cygdrive)?\/[a-z])?\/Users|(?:\/var)?\/home|\/?[A-Za-z]:[\\/]{1,2}Users|\\\\wsl[\w.$]{1,12}\\[\w.-]{1,40}\\home`;
/** Searching for these first spares most files the pattern. */
const CLUES = ['Users/', 'Users\\', '/home/', '\\home\\'];
/** The group is the user. */
const HOME_PATH = new RegExp(
  String.raw`(?<=^|[\s\x60"'(<=]|file:\/\/)(?:${HOMES})[\\/]{1,2}([\p{L}\p{N}_.-]{1,64}(?: [A-Z][a-z]{1,30})?)[\\/][^\s\x60"')>]{0,300}[\w/]`,
  'gmu',
);
const STAND_IN =
  /^(?:(?:the|some|current|test|demo|example|sample)?[-_ ]?user\w?(?:[-_ ]?(?:name|id))?\d*|(?:first|full)?[-_ ]?name|you|your.*|me|my(?:[-_ ].*|user.*|name|self|account)|example|x+|\.+|foo|test|demo|dev|developer|(?:john|jane)[-_. ]?(?:doe|smith)|用户名?)$/i;
/** Accounts that are the same in every container, or on every machine. */
const SHARED_ACCOUNT =
  /^(?:shared|public|default|all users|admin|administrator|runner|runneradmin|ubuntu|node|app|appuser|ec2-user|azureuser|vagrant|pi|vscode|codespace|coder|gitpod|circleci|jenkins|deploy|claude|agent|sandbox|jovyan|linuxbrew|site|oai)$/i;

export default defineRule({
  id: 'reference-machine-path',
  severity: 'warning',
  docs: {
    summary: "The agent is not sent to a file under one person's home folder.",
    why: "The path exists only on its author's machine.",
    bad: sampleSkill('pdf', { body: 'Read `/Users/author/notes/forms.md` first.' }),
    good: sampleSkill('pdf', { body: 'Read the notes that the user names.' }),
  },
  check({ skill, workspace, report }) {
    for (const document of skill.documents) {
      if (!CLUES.some((clue) => document.text.includes(clue))) continue;
      for (const mention of document.find(HOME_PATH)) {
        const user = mention.groups[0] ?? '';
        if (STAND_IN.test(user) || SHARED_ACCOUNT.test(user) || !isFollowed(mention)) continue;
        report({
          at: mention,
          subject: mention.text,
          severity: workspace.readerOf(document.path) === 'agent' ? 'warning' : 'info',
          message: `Path ${quote(mention.text)} is under one person's home folder, so other machines lack it`,
          cause: user,
          help: helpFor(mention, workspace),
        });
      }
    }
  },
});

/** The path often leads into its author's checkout of this same project. */
function helpFor({ text }: Mention, { files }: Workspace): string {
  const names = text.split(/[\\/]+/);
  const inProject = names
    .slice(0, -1)
    .map((_, start) => names.slice(start).join('/'))
    .find((path) => /^[\w.]/.test(path) && !path.includes('..') && files.kind(path));
  return inProject
    ? `Give its path in the project, ${quote(inProject)}`
    : "Put the file in the skill, and give its path from the skill's folder";
}

function isFollowed(mention: Mention): boolean {
  if (isHypothetical(mention)) return false;
  const { inLink, kind } = mention.region;
  const isRun = followsRunner(mention) || /\b[Rr]un\s+[`"']?$/.test(mention.context.before);
  return inLink || isRun || (kind !== 'code-block' && isCalledFor(mention));
}
