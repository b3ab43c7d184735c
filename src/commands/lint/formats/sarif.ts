// SARIF 2.1.0, with what GitHub's code scanning requires of it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import manifest from '../../../../package.json' with { type: 'json' };
import { sizeOnDisk } from '../../../files/git-work-tree.js';
import type { Rule } from '../../../kit/index.js';
import type { Finding } from '../../../model/index.js';
import { gravestFirst } from '../../../report/lint-run.js';
import { jsonText, plainLine } from '../../../report/text.js';
import { memoize, unlessFailing } from '../../../util/index.js';
import type { HostedRun } from '../repository-paths.js';
import { lineHasher } from './line-hash.js';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;
/** Code scanning rejects a run with more. */
const MOST_RESULTS = 25_000;
const LONGEST_DESCRIPTION = 1024;
const LARGEST_HASHED = 2 ** 20;
const FINGERPRINT_KEY = 'skillsrcFinding/v1';

export function sarifLint(run: HostedRun): string {
  const ids = [...run.rules.keys()];
  const fingerprintOf = fingerprinter();
  const hasherOf = memoize((file: string) => hasherOnDisk(run.nativePaths.get(file) ?? file));
  const fingerprintsOf = (finding: Finding): object => {
    const identity = fingerprintOf(finding);
    const primaryLocationLineHash = hasherOf(finding.file)?.(finding.line) ?? identity;
    return { primaryLocationLineHash, [FINGERPRINT_KEY]: identity };
  };
  const results = gravestFirst(run)
    .slice(0, MOST_RESULTS)
    .map((finding) => ({
      ruleId: finding.rule,
      ruleIndex: ids.indexOf(finding.rule),
      level: LEVELS[finding.severity],
      message: { text: messageOf(finding) },
      locations: [locationOf(finding)],
      partialFingerprints: fingerprintsOf(finding),
    }));
  const { name, version } = manifest;
  return jsonText({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name, version, rules: [...run.rules.values()].map(descriptorOf) } },
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  });
}

function descriptorOf({ id, severity, docs }: Rule): object {
  const summary = docs.summary || id;
  const full = [summary, docs.why].filter(Boolean).join(' ');
  return {
    id,
    shortDescription: { text: summary.slice(0, LONGEST_DESCRIPTION) },
    fullDescription: { text: full.slice(0, LONGEST_DESCRIPTION) },
    help: { text: full },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

/** Even in plain text, SARIF reads `[a](b)` as a link and `{0}` as a placeholder. */
function messageOf({ message, help }: Finding): string {
  const text = [message, help].filter(Boolean).map(plainLine).join('\n');
  return (text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text).replace(
    /\{\d+\}/g,
    '{$&}',
  );
}

function locationOf({ file, line, column, endLine, endColumn }: Finding): object {
  return {
    physicalLocation: {
      artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}

/**
 * The line hashes of the file that the uploader will read. None for a folder, a link, or what
 * cannot be read.
 */
function hasherOnDisk(file: string): ReturnType<typeof lineHasher> | undefined {
  const isHashed = (sizeOnDisk(file) ?? Infinity) <= LARGEST_HASHED;
  return isHashed ? unlessFailing(() => lineHasher(fs.readFileSync(file, 'utf8'))) : undefined;
}

/** The baseline's identity, which has no line in it. Findings that share one are numbered. */
function fingerprinter(): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return ({ owner, rule, subject }) => {
    const hash = createHash('sha256').update(`${owner}\0${rule}\0${subject}`).digest('hex');
    const occurrence = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, occurrence);
    return `${hash.slice(0, 16)}:${occurrence}`;
  };
}
