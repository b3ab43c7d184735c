import { type CodeAction, CodeActionKind, type Range } from 'vscode-languageserver';
import { planSplit } from '../upkeep/split/plan.js';
import { silenceFile, silenceLine } from '../lint/silence.js';
import type { Edit, Finding } from '../model/index.js';
import { plainLine } from '../report/text.js';
import { isMarkdown, quote, uniqueBy, unlessRefused } from '../util/index.js';
import { diagnosticOf } from './diagnostics.js';
import type { OpenFile } from './session.js';
import { workspaceEditOf } from './workspace-edit.js';

/** An action whose edits are not yet in the protocol's form. */
interface Offer extends Omit<CodeAction, 'edit'> {
  readonly edits: readonly Edit[];
}

/** @param kinds Those that the editor asks for. `refactor` includes `refactor.extract`. */
export function codeActionsAt(
  file: OpenFile,
  range: Range,
  kinds?: readonly string[],
): CodeAction[] {
  const { session, path } = file;
  const findings = session.live
    .findingsOn(path)
    .filter(({ severity }) => severity !== 'info')
    .filter(({ line, endLine }) => line - 1 <= range.end.line && range.start.line <= endLine - 1);
  const silencing = findings.flatMap((finding) => silencers(finding, file));
  const offers = [
    ...findings.flatMap(fixOf),
    ...sectionMoves(file, range.start.line, findings),
    ...uniqueBy(silencing, ({ title }) => title),
  ];
  const isAsked = ({ kind }: Offer): boolean =>
    kinds?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) ?? true;
  return offers.filter(isAsked).flatMap(({ edits, title, ...action }) => {
    const edit = workspaceEditOf(edits, session);
    return edit ? { ...action, title: plainLine(title), edit } : [];
  });
}

function quickFix(finding: Finding, title: string, edits: readonly Edit[]): Offer {
  return { title, edits, kind: CodeActionKind.QuickFix, diagnostics: [diagnosticOf(finding)] };
}

function fixOf(finding: Finding): Offer[] {
  const { fix, suggestion, help, rule } = finding;
  const edits = fix?.edits ?? suggestion;
  const isPreferred = fix?.unsafe === false;
  return edits ? [{ ...quickFix(finding, help || `Fix ${rule}`, edits), isPreferred }] : [];
}

function silencers(finding: Finding, { session, path }: OpenFile): Offer[] {
  const { rule } = finding;
  const isBinding = session.live.rules.some(({ id, binding }) => id === rule && binding);
  if (isBinding || !isMarkdown(path)) return [];
  const document = session.project.workspace().files.document(path);
  if (document.unreadable) return [];
  const onLine = silenceLine(finding, document);
  return [
    ...(onLine ? [quickFix(finding, `Disable ${rule} on this line`, [onLine])] : []),
    quickFix(finding, `Disable ${rule} in this file`, [silenceFile(finding, document)]),
  ];
}

/** Offered on a heading of a SKILL.md. It is a quick fix where a rule asks for it. */
function sectionMoves(file: OpenFile, line: number, findings: readonly Finding[]): Offer[] {
  const { session, path, document } = file;
  const { project } = session;
  const workspace = project.workspace();
  const skill = workspace.skillAt(path);
  if (skill?.path !== path) return [];
  const section = skill.map.sections.find(({ start }) => document.positionAt(start).line === line);
  if (!section) return [];

  // `split` refuses a move that would do harm.
  const order = { sections: [`#${section.slug}`] };
  const edits = unlessRefused(() => planSplit(skill, order, workspace).edits) ?? [];
  if (edits.length === 0) return [];
  const title = `Move ${quote(section.title)} to the Atlas`;
  const asking = findings.find(({ rule }) => rule === 'map-holds-atlas');
  if (asking) return [quickFix(asking, title, edits)];
  return [{ title, edits, kind: CodeActionKind.RefactorExtract }];
}
