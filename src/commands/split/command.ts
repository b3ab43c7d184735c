import {
  defineCommand,
  DRY_RUN_OPTION,
  type Formats,
  takesText,
  takesTexts,
  toggle,
} from '../command.js';
import type { SplitResult } from './output.js';

const formats: Formats<SplitResult> = {
  pretty: async (result, { colors }) => (await import('./output.js')).splitText(result, colors),
  json: async (result) => (await import('./output.js')).splitJson(result),
};

export default defineCommand({
  name: 'split',
  group: 'write',
  operands: '<skill..>',
  summary: 'Move sections of a SKILL.md into files of their own, and keep links working',
  options: {
    outline: toggle("Show each section's size, whether it would move and why, and change nothing"),
    section: takesTexts(
      'HEADING',
      'Move the section with this heading or #anchor, and no others; may be repeated',
    ),
    into: takesText('FILE', "One new file for all those sections, from the skill's folder"),
    when: takesText('TEXT', 'The condition under which the agent is to read them'),
    'dry-run': DRY_RUN_OPTION,
  },
  formats,
  examples: [
    ['split pdf docx', 'What only some uses need, until each SKILL.md fits'],
    ['split pdf --outline', 'See the sections first'],
    [
      'split media --section Video --section Codecs --into references/video.md --when "the input is a video"',
      'Sections of your own choice',
    ],
  ],
  async run(flags, skills, printer) {
    const { runSplit } = await import('./run.js');
    const sections = flags.section?.length ? flags.section : undefined;
    // The diff of a dry run goes to stderr if stdout holds JSON.
    const maps = await runSplit({
      ...flags,
      sections,
      skills,
      toStderr: printer.format === 'json',
    });
    const mode = flags.outline ? 'outline' : flags.dryRun ? 'dry-run' : 'written';
    await printer.print({ maps, mode });
  },
});
