import { defineRule, sampleSkill, SCAFFOLD_MARKER } from '../src/kit/index.js';

export default defineRule({
  id: 'scaffold-unfilled',
  severity: 'warning',
  docs: {
    summary: 'No marker that `skills new` left is still there.',
    why: 'An agent would take the note to the author for an instruction.',
    bad: sampleSkill('pdf', { body: `${SCAFFOLD_MARKER}: list the steps.` }),
    good: sampleSkill('pdf'),
  },
  check({ skill, report }) {
    for (const document of skill.documents) {
      const { path: file, text } = document;
      for (
        let start = text.indexOf(SCAFFOLD_MARKER);
        start >= 0;
        start = text.indexOf(SCAFFOLD_MARKER, start + 1)
      ) {
        // In inline code it is being talked about.
        if (document.regionAt(start).kind === 'inline-code') continue;
        report({
          at: { file, start, end: start + SCAFFOLD_MARKER.length },
          message: 'This part of the scaffold is not filled in',
          cause: skill.path,
          causeHelp: 'Replace each note with your own words',
          help: 'Replace the note with your own words',
        });
      }
    }
  },
});
