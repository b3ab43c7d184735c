// `.skills-approved.json`, a stored format: later releases must read what this one writes.
import { createHash } from 'node:crypto';
import type { FileTree } from '../files/tree.js';
import type { Approvals } from '../model/index.js';
import type { Schema } from '../parse/schema.js';
import { readStored } from '../parse/stored.js';
import { compareText, memoizeWeakly } from '../util/index.js';

export const APPROVALS_NAME = '.skills-approved.json';

const DIGEST = { type: 'string', pattern: '^[0-9a-f]{64}$', title: 'a SHA-256 in hexadecimal' };
export const APPROVALS_SCHEMA: Schema = {
  type: 'object',
  required: ['skills'],
  properties: {
    coversForced: { type: 'boolean' },
    coversAll: { type: 'boolean' },
    skills: {
      type: 'object',
      additionalProperties: {
        type: 'object',
        required: ['sha256', 'files'],
        properties: { sha256: DIGEST, files: { type: 'object', additionalProperties: DIGEST } },
      },
    },
  },
};

type Coverage = Partial<Record<'coversForced' | 'coversAll', boolean>>;

interface Stored extends Coverage {
  skills: Record<string, { sha256: string; files: Record<string, string> }>;
}

const storedIn = memoizeWeakly(
  (tree: FileTree) => readStored(tree, APPROVALS_NAME, APPROVALS_SCHEMA) as Stored | undefined,
);

export function readApprovals(tree: FileTree): Approvals | undefined {
  const stored = storedIn(tree);
  if (!stored) return undefined;
  const records = Object.entries(stored.skills).flatMap(([path, { sha256, files }]) => {
    const digests = new Map(Object.entries(files));
    // A record whose files were merged or edited apart from its hash approves nothing.
    return sha256 === skillDigest(digests) ? [[path, digests] as const] : [];
  });
  return new Map(records);
}

/**
 * Which files the approver was shown. The first release passed over tracked files that `.gitignore`
 * matches, and both early releases over `node_modules`, what the config ignores, and some links.
 */
export function coverageOf(tree?: FileTree): Coverage {
  const stored = tree && storedIn(tree);
  const { coversForced, coversAll } = stored ?? { coversForced: true, coversAll: true };
  return { coversForced, coversAll };
}

/** @param keptFrom The project whose stored records are kept in `approvals`, if not all are new. */
export function serializeApprovals(approvals: Approvals, keptFrom?: FileTree): string {
  const records = sorted(approvals).map(
    ([path, files]) =>
      [path, { sha256: skillDigest(files), files: Object.fromEntries(sorted(files)) }] as const,
  );
  return `${JSON.stringify({ version: 1, ...coverageOf(keptFrom), skills: Object.fromEntries(records) }, null, 2)}\n`;
}

function skillDigest(files: ReadonlyMap<string, string>): string {
  const lines = sorted(files).map(([name, digest]) => `${name}\0${digest}\n`);
  return createHash('sha256').update(lines.join('')).digest('hex');
}

function sorted<T>(map: ReadonlyMap<string, T>): [string, T][] {
  return [...map].sort(([a], [b]) => compareText(a, b));
}
