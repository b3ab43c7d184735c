import type { RuleSettings } from '../model/index.js';

const REFERENCE_RULES = [
  'link-dangling',
  'link-anchor',
  'path-dangling',
  'reference-case',
  'reference-escapes-skill',
  'reference-machine-path',
  'reference-orphan',
];

export const PRESETS: ReadonlyMap<string, RuleSettings> = new Map([
  [
    'skillsrc:strict',
    {
      ...Object.fromEntries(REFERENCE_RULES.map((id) => [id, { severity: 'error' }])),
      'description-trigger': { severity: 'warning' },
      'map-without-atlas': { severity: 'warning', options: { lines: 50 } },
      'map-budget': { options: { lines: 150, bytes: 8000 } },
      'atlas-budget': { options: { fileBytes: 25_000 } },
    },
  ],
]);
