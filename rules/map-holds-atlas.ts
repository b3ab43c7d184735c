import {
  defineRule,
  largeLookUpSections,
  limitOption,
  sampleConfig,
  sampleMap,
  sectionOperand,
  skillOperand,
  skillsCommand,
} from '../src/kit/index.js';
import { formatNumber, quote } from '../src/util/index.js';

const small = sampleConfig('map-holds-atlas', ['warning', { bytes: 60 }]);
const table = '| Code | Cause |\n|---|---|\n| 1 | The file is locked |\n| 2 | A font is missing |';

export default defineRule({
  id: 'map-holds-atlas',
  severity: 'warning',
  docs: {
    summary: 'A Map holds no large section of look-up material.',
    why: 'Tables, listings, examples and troubleshooting are needed now and then, and paid for on every use. A level-2 section counts if 60% of its lines are code or table rows, or its heading says so. In a section headed as a procedure, only one unbroken listing or table counts.',
    bad: {
      ...small,
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: `## Error codes\n\n${table}` }),
    },
    good: {
      ...small,
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'On an error, read `errors.md`.' }),
      'skills/pdf/errors.md': `${table}\n`,
    },
  },
  options: {
    schema: { bytes: limitOption('The largest such section.') },
    defaults: { bytes: 5000 },
  },
  check({ skill, workspace, options, report }) {
    const { map } = skill;
    for (const { section, kind } of largeLookUpSections(map, options.bytes)) {
      const { title, bytes, heading } = section;
      report({
        at: heading,
        subject: title,
        measures: { bytes },
        message: `Section ${quote(title)} is ${formatNumber(bytes)} bytes of ${kind}; moving it saves ${Math.floor((bytes / map.bytes) * 100)}% of the Map on every use`,
        help: `Run ${skillsCommand('split', skillOperand(skill, workspace), '--section', sectionOperand(map, section))}`,
        widerCauses: [
          {
            key: skill.path,
            least: 2,
            message: `The Map of ${quote(skill.name)} holds several large sections of look-up material`,
            help: `Run ${skillsCommand('split', skillOperand(skill, workspace))}`,
          },
        ],
      });
    }
  },
});
