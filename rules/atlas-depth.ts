import { defineRule, limitOption, sampleSkill } from '../src/kit/index.js';
import { wholeFile } from '../src/util/index.js';

const chain = {
  'skills/pdf/a.md': 'See b.md.\n',
  'skills/pdf/b.md': 'See c.md.\n',
  'skills/pdf/c.md': 'Done.\n',
};

export default defineRule({
  id: 'atlas-depth',
  severity: 'info',
  docs: {
    summary: 'Notes an Atlas file that is reached only through a chain of others.',
    why: 'Each hop costs a turn, and agents often skim a file that another file sent them to.',
    bad: { ...chain, ...sampleSkill('pdf', { body: 'See a.md.' }) },
    good: { ...chain, ...sampleSkill('pdf', { body: 'See a.md, and c.md to finish.' }) },
  },
  options: { schema: { hops: limitOption('The most hops from the Map.') }, defaults: { hops: 2 } },
  check({ skill, options, report }) {
    for (const { path } of options.hops > 0 ? skill.atlas : []) {
      const hops = skill.hops.get(path) ?? 0;
      if (hops > options.hops)
        report({
          at: wholeFile(path),
          subject: 'depth',
          message: `File is ${hops} hops from the Map`,
          cause: skill.path,
          causeHelp: 'Point to these files, or to an index of them, from the Map',
          help: 'Point to it from the Map',
        });
    }
  },
});
