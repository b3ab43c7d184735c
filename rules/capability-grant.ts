import { defineRule, type Problem, ruleLine, sampleMap, textsOption } from '../src/kit/index.js';
import { quote, type Span } from '../src/util/index.js';

const UNRESTRICTED = /(?<![^\s,[])(?:Bash(?:\(\s*(?:\*|:\*|\*:\*)?\s*\))?|\*)(?![^\s,\]])/;

export default defineRule({
  id: 'capability-grant',
  severity: 'warning',
  docs: {
    summary: 'A skill grants knowledge, not capability.',
    why: 'Unrestricted `Bash` in `allowed-tools`, `hooks`, and commands that run on load all act without asking the user, so each should be a decision.',
    bad: { 'skills/ship/SKILL.md': sampleMap('ship', { extra: 'allowed-tools: Read Bash' }) },
    good: {
      'skills/ship/SKILL.md': sampleMap('ship', {
        extra: 'allowed-tools: Read Bash(git status:*)',
      }),
    },
  },
  options: {
    schema: {
      allow: textsOption(
        '`Bash`, `hooks`, `commands` for all that run on load, or the first words of one, such as `git status`.',
      ),
    },
    defaults: { allow: [] as string[] },
  },
  check({ skill, options: { allow }, report }) {
    const grant = (at: Span, subject: string, message: string, remedy: string): Problem => ({
      at,
      subject,
      message,
      help: `${remedy}, or list ${quote(subject)} in this rule's \`allow\``,
      cause: subject,
      causeHelp: `${remedy}, or accept it with ${ruleLine('capability-grant', ['warning', { allow: [...allow, subject] }])} in the config`,
    });
    const [tools, hooks] = [
      skill.frontmatter.field('allowed-tools'),
      skill.frontmatter.field('hooks'),
    ];

    // What stands in a tool's brackets, as in `Bash(git add *)`, narrows it.
    const listed = [tools?.value]
      .flat()
      .filter((each) => typeof each === 'string')
      .join(' ')
      .replace(/\([^()]*[^\s*:()][^()]*\)/g, '(narrowed)');
    if (tools && UNRESTRICTED.test(listed) && !allow.includes('Bash')) {
      report(
        grant(
          tools,
          'Bash',
          '`allowed-tools` lets the agent run any shell command without asking',
          'Narrow it, as in `Bash(git status:*)`',
        ),
      );
    }
    if (hooks?.value && !allow.includes('hooks')) {
      report(
        grant(
          hooks.key,
          'hooks',
          '`hooks` runs commands without asking while the skill is active',
          "Move them to the project's settings",
        ),
      );
    }
    for (const command of allow.includes('commands')
      ? []
      : skill.placeholders(skill.map).filter(({ kind }) => kind === 'command')) {
      const line = command.name.trim();
      const isAllowed = allow.some(
        (start) => line === start || (line.startsWith(`${start} `) && !/[;&|`]|\$\(/.test(line)),
      );
      if (!isAllowed)
        report(
          grant(
            command,
            line,
            `${quote(line)} runs as soon as the skill loads`,
            'Tell the agent to run it instead',
          ),
        );
    }
  },
});
