import { expect, test } from 'vitest';
import { fixed, map } from '../support/memory.js';
import { MAP, oneRule } from '../support/one-rule.js';

const { marks } = oneRule('entry-filename');

test.each(['skill.md', 'Skill.md', 'SKILL.MD'])(
  '%s is renamed, and so is its mention in a guide',
  (name) => {
    const files = {
      [`skills/tea/${name}`]: map('tea'),
      'AGENTS.md': `Read \`skills/tea/${name}\`.\n`,
    };
    expect(marks(files)).toEqual([
      `${name}:1:1-1:1 Entry file is named \`${name}\`, and loaders look for \`SKILL.md\``,
    ]);
    expect(fixed(files)).toEqual({
      [MAP]: map('tea'),
      'AGENTS.md': 'Read `skills/tea/SKILL.md`.\n',
    });
  },
);
