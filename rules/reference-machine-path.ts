import { defineRule, sampleMap } from '../src/kit/index.js';
import type { Mention } from '../src/model/index.js';
import {
  followsRunner,
  isCued,
  isExample,
  isPutToUse,
  isToBeMade,
} from '../src/references/index.js';
import { quote } from '../src/util/index.js';

const HOME_PATH =
  /(?<=^|[\s`"'(<=]|file:\/\/)(?:\/Users|\/home|[A-Za-z]:[\\/]Users)[\\/]([\w.-]{1,64}(?: [A-Z][a-z]{1,30})?)[\\/][^\s`"')>]{0,300}[\w/]/gm;
/** Stand-ins, and accounts that are the same in every container. */
const NOBODY_IN_PARTICULAR =
  /^(?:users?\d*|user[-_]?name|name|you|your.*|me|my.*|example|x+|\.+|shared|public|default|runner|ubuntu|node|app|ec2-user|vscode|claude|agent|sandbox|jovyan|linuxbrew|site|oai)$/i;

export default defineRule({
  id: 'reference-machine-path',
  severity: 'warning',
  docs: {
    summary: "The agent is not sent to a file under one person's home folder.",
    why: "The path exists only on its author's machine.",
    bad: {
      'skills/pdf/SKILL.md': sampleMap('pdf', {
        body: 'Read `/Users/author/notes/forms.md` first.',
      }),
    },
    good: {
      'skills/pdf/forms.md': '# Forms\n',
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'Read `forms.md` first.' }),
    },
  },
  check({ skill, report }) {
    for (const document of skill.documents.filter(({ text }) =>
      ['Users/', 'Users\\', '/home/'].some((clue) => text.includes(clue)),
    )) {
      for (const mention of document.find(HOME_PATH)) {
        if (NOBODY_IN_PARTICULAR.test(mention.groups[0] ?? '') || !isFollowed(mention)) continue;
        report({
          at: mention,
          subject: mention.text,
          message: `Path ${quote(mention.text)} is under one person's home folder`,
          cause: mention.groups[0],
          causeHelp: 'Bundle each file with its skill, and give its path from there',
          help: 'Bundle the file with the skill, and give its path from there',
        });
      }
    }
  },
});

function isFollowed(mention: Mention): boolean {
  if (isExample(mention) || isToBeMade(mention)) return false;
  const { inLink, kind } = mention.region;
  const isRun = followsRunner(mention) || /\b[Rr]un\s+[`"']?$/.test(mention.context.before);
  return inLink || isRun || (kind !== 'code-block' && (isCued(mention) || isPutToUse(mention)));
}
