import { defineRule, sampleSkill } from '../../src/kit/index.js';
import type { Skill } from '../../src/model/index.js';
import { baseName, lineOf, quote, relativePath, wholeFile } from '../../src/util/index.js';
import { callFinder } from './calls.js';
import { faultsOf, startsByShebang } from './faults.js';

const runs = (command: string): Record<string, string> => ({
  ...sampleSkill('pdf', { body: `Run \`${command} form.pdf\`.` }),
  'skills/pdf/scripts/fill.py': 'print("filled")\n',
});

export default defineRule({
  id: 'script-not-runnable',
  severity: 'warning',
  fix: 'safe',
  docs: {
    summary: 'A bundled script starts the way that the skill calls it, as git ships it.',
    why: "Run directly, it must be executable, with a `#!` line that works on any machine. A shell script needs LF line endings, and any script the right interpreter. Otherwise the agent's first try fails.",
    fixes:
      '`--fix` makes it executable, drops a byte order mark and gives `env` its `-S`; `--fix-unsafe` adds a `#!` line.',
    bad: runs('./scripts/fill.py'),
    good: runs('python3 scripts/fill.py'),
  },
  check({ skill, workspace: { files }, report }) {
    for (const script of skill.files.filter(startsByShebang)) {
      const name = baseName(script.name);
      const isNamed = skill.documents.some(({ text }) => text.includes(name));
      // An empty file has nothing to start.
      if (!isNamed || script.content.text === '') continue;
      const found = faultsOf(script, files, callFinder(script, skill));
      const faults = found.filter(({ kind }) => kind !== 'mode' || !setsRunBit(skill, name));
      for (const { kind, call, fact, ...remedy } of faults) {
        const { at, runner } = call;
        const line = lineOf(files.document(at.file), at.start);
        const caller = `${relativePath(skill.dir, at.file)}:${line}`;
        report({
          at: wholeFile(script.path),
          subject: kind,
          cause: ['mode', 'crlf'].includes(kind) ? kind : undefined,
          foldsByHelp: true,
          message: `${quote(caller)} runs this script ${runner ? `with ${quote(runner)}` : 'directly'}, but ${fact}`,
          ...remedy,
          ...(faults.length > 1 && {
            cause: script.path,
            causeHelp: faults.map(({ help }) => help).join('. '),
          }),
        });
      }
    }
  },
});

/** The skill tells the agent to `chmod` the script, or its whole folder. */
function setsRunBit({ documents }: Skill, name: string): boolean {
  const commands = documents.flatMap(({ text }) => text.match(/\bchmod .*/g) ?? []);
  return commands.some((command) => command.includes(name) || /\*| -R /.test(command));
}
