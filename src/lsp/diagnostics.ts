import { type Diagnostic, DiagnosticSeverity, Range } from 'vscode-languageserver';
import type { Finding } from '../model/index.js';
import { FileError } from '../parse/json-file.js';
import { plainLine } from '../report/text.js';
import { reasonOf, SkillsError, type Span } from '../util/index.js';

const SOURCE = 'skills';
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
} as const;

export function diagnosticOf(finding: Finding): Diagnostic {
  const { line, column, endLine, endColumn, severity, rule, message, help } = finding;
  return {
    range: Range.create(line - 1, column - 1, endLine - 1, endColumn - 1),
    severity: SEVERITIES[severity],
    source: SOURCE,
    code: rule,
    message: [message, help].filter(Boolean).map(plainLine).join('\n'),
  };
}

/** What stopped a lint, and the file that is to blame if that is known. */
export function failureOf(
  error: unknown,
  rangeOf: (span: Span) => Range,
): { file?: string; diagnostic: Diagnostic } {
  const common = { severity: DiagnosticSeverity.Error, source: SOURCE };
  if (error instanceof FileError)
    return {
      file: error.at.file,
      diagnostic: { ...common, range: rangeOf(error.at), message: plainLine(error.reason) },
    };
  const message =
    error instanceof SkillsError ? error.message : `Unexpected failure: ${reasonOf(error)}`;
  return {
    diagnostic: { ...common, range: Range.create(0, 0, 0, 0), message: plainLine(message) },
  };
}
