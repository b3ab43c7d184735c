// SARIF 2.1.0, with what GitHub's code scanning requires of it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import manifest from '../../../../package.json' with { type: 'json' };
import { sizeOnDisk } from '../../../files/git-work-tree.js';
import type { Rule } from '../../../kit/index.js';
import { identityKey } from '../../../lint/baseline.js';
import { type Finding, SEVERITY_RANK } from '../../../model/index.js';
import type { LintRun } from '../../../report/lint-run.js';
import { jsonText, plainLine } from '../../../report/text.js';
import { largestFirst, memoize, unlessFailing } from '../../../util/index.js';
import { withRepositoryPaths } from '../repository-paths.js';
import { lineHasher } from './line-hash.js';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;
/** Code scanning rejects a run with more. */
const MOST_RESULTS = 25_000;
const LONGEST_DESCRIPTION = 1024;
const LARGEST_HASHED = 2 ** 20;

export function sarifLint(run: LintRun): string {
  const ids = [...run.rules.keys()];
  const hasherOf = memoize(hasherOnDisk);
  const occurrences = new Map<string, number>();
  const findings = largestFirst(run.findings, ({ severity }) => SEVERITY_RANK[severity]);
  const results = withRepositoryPaths(findings.slice(0, MOST_RESULTS)).map((finding) => {
    const { rule, file, native, line, column, endLine, endColumn } = finding;
    // The baseline's identity, which has no line in it. Findings that share one are numbered.
    const hash = createHash('sha256').update(identityKey(finding)).digest('hex');
    const occurrence = (occurrences.get(hash) ?? 0) + 1;
    occurrences.set(hash, occurrence);
    const identity = `${hash.slice(0, 16)}:${occurrence}`;
    const physicalLocation = {
      artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    };
    return {
      ruleId: rule,
      ruleIndex: ids.indexOf(rule),
      level: LEVELS[finding.severity],
      message: { text: messageOf(finding) },
      locations: [{ physicalLocation }],
      partialFingerprints: {
        primaryLocationLineHash: hasherOf(native)?.(line) ?? identity,
        'skillsrcFinding/v1': identity,
      },
    };
  });
  const { name, version } = manifest;
  const tool = { driver: { name, version, rules: [...run.rules.values()].map(descriptorOf) } };
  return jsonText({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool, columnKind: 'utf16CodeUnits', results }],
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
  const unlinked = text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
  return unlinked.replace(/\{\d+\}/g, '{$&}');
}

/** For the file that the uploader will read. None for a folder, a link, or what cannot be read. */
function hasherOnDisk(file: string): ReturnType<typeof lineHasher> | undefined {
  const isHashed = (sizeOnDisk(file) ?? Infinity) <= LARGEST_HASHED;
  return isHashed ? unlessFailing(() => lineHasher(fs.readFileSync(file, 'utf8'))) : undefined;
}
