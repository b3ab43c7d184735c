import { compareText, type Span } from '../util/index.js';
import type { Edit } from './edit.js';
import type { Severity } from './settings.js';

/** A problem that a rule reported, with all that the engine adds. Paths are the project's. */
export interface Finding extends Span {
  readonly rule: string;
  readonly severity: Severity;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly message: string;
  readonly help: string;
  /** The profiles under which it was raised. */
  readonly profiles: readonly string[];
  readonly fix?: { readonly edits: readonly Edit[]; readonly unsafe: boolean };
  /** With `owner` and `rule`, what it is known by from one commit to the next. */
  readonly subject: string;
  readonly owner: string;
  readonly measures: Readonly<Record<string, number>>;
  readonly formerly?: readonly FormerIdentity[];
  /** The text of the line that it starts on. */
  readonly sourceLine: string;
  /** The same for all the findings that one decision settles. */
  readonly cause: string;
  /** What stands for `message` and `help` where a cause's findings are shown as one. */
  readonly causeMessage?: string;
  readonly causeHelp?: string;
  readonly widerCauses: readonly WiderCause[];
  /** @internal Another rule's cause that mending this finding settles too. */
  readonly settles?: string;
  /** @internal It has the cause of the finding that settles it, which is the one to show. */
  readonly isSymptom?: boolean;
}

/** How release 0.1.0 filed a finding in a baseline. What is left out has not changed. */
export type FormerIdentity = Partial<Pick<Finding, 'rule' | 'owner' | 'subject' | 'measures'>>;

/**
 * A habit that may lie behind different faults, such as a house rule for names. One fault cannot
 * show that it does, so it becomes their cause only when enough of them name it.
 */
export interface WiderCause {
  readonly key: string;
  /** How many different causes must name it. Defaults to 3. */
  readonly least?: number;
  /** What the faults have in common, if their own messages differ. */
  readonly message?: string;
  /** The one decision that settles them. */
  readonly help: string;
}

export const SEVERITY_RANK: Readonly<Record<Severity, number>> = { info: 0, warning: 1, error: 2 };

export function byPosition(
  a: Pick<Finding, 'file' | 'line' | 'column' | 'rule'>,
  b: typeof a,
): number {
  return (
    compareText(a.file, b.file) ||
    a.line - b.line ||
    a.column - b.column ||
    compareText(a.rule, b.rule)
  );
}
