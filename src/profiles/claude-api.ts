// Upload to claude.ai or the API. Never detected: it applies only when asked for.
import { formatNumber, sum } from '../util/index.js';
import { agentskills } from './agentskills.js';
import { skips } from './parts/refusals.js';
import { ASCII_NAMES, SPEC_PROPERTIES } from './parts/schemas.js';
import { extendProfile, type Profile } from './profile.js';

const LARGEST_UPLOAD = 30_000_000;

export const claudeApi: Profile = extendProfile(agentskills, {
  id: 'claude-api',
  names: { ...ASCII_NAMES, reservedWords: ['anthropic', 'claude'] },

  discovery: {
    detect: () => [],
    userRoots: () => [],
    refuse(_placement, { path, files }) {
      const bytes = sum(files, (file) => file.bytes);
      if (bytes < LARGEST_UPLOAD) return undefined;
      return skips(
        path,
        `Skill is ${formatNumber(bytes)} bytes, and an upload must be under 30 MB`,
        'Remove its largest files',
      );
    },
  },

  reading: {
    schema: {
      type: 'object',
      required: ['name', 'description'],
      properties: {
        ...SPEC_PROPERTIES,
        description: {
          type: 'string',
          pattern: String.raw`\S`,
          not: { pattern: '<[A-Za-z/][^<>]*>' },
          title: 'text with no XML tag in it',
        },
      },
    },
  },

  rules: {
    'skill-not-loaded': { severity: 'error' },
    'frontmatter-unknown-key': { severity: 'error', options: { refused: true } },
  },
});
