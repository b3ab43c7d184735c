import { colorsFor, print } from '../../report/output.js';
import { defineCommand, DRY_RUN_OPTION, projectOptions, takesTexts } from '../command.js';

export default defineCommand({
  name: 'split',
  group: 'write',
  operands: '<skill>',
  summary: 'Move sections of a Map into the Atlas, and keep links working',
  options: {
    section: takesTexts(
      'HEADING',
      'Move the section with this heading or #anchor, and no others; may be repeated',
    ),
    'dry-run': DRY_RUN_OPTION,
  },
  examples: [
    ['split pdf', 'What only some uses need, until the Map fits'],
    ['split skills/pdf --section "Error codes"', 'One section'],
  ],
  async run(flags, [skill = '']) {
    const { draftSplit } = await import('./run.js');
    const { applyDraft } = await import('../apply.js');
    const { splitText } = await import('./output.js');
    const { dryRun = false, section: sections = [] } = flags;
    const { project, draft, report } = await draftSplit({
      ...projectOptions(flags),
      skill,
      sections,
    });
    await applyDraft(project, draft, { dryRun });
    print(splitText(report, dryRun, colorsFor()));
    return 0;
  },
});
