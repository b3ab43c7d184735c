// Writes the comments that silence a finding.
import { type Document, type Finding, replace, type Replacement } from '../model/index.js';
import { encloses, lineEnding } from '../util/index.js';

type Silenced = Pick<Finding, 'rule' | 'start' | 'end' | 'column' | 'sourceLine'>;

/** `undefined` where a comment would be taken for text, or break what it stands in. */
export function silenceLine(finding: Silenced, document: Document): Replacement | undefined {
  const { rule, start, end, column, sourceLine } = finding;
  const lineStart = start - column + 1;
  const indent = /^[ \t>]*/.exec(sourceLine)?.[0] ?? '';
  if (lineStart === 0 && (end === 0 || document.bodyStart > 0)) return undefined;

  if (start < document.bodyStart) {
    const isInValue = document.frontmatter.fields.some(
      (field) => field.style !== 'collection' && encloses(field, lineStart),
    );
    return isInValue
      ? undefined
      : insertLine(document, lineStart, `${indent}# skills-disable-next-line ${rule}`);
  }
  const region = document.regionAt(lineStart + indent.length);
  const isInside = region.kind !== 'prose' && region.start < lineStart;
  return isInside || sourceLine.startsWith('|', indent.length)
    ? undefined
    : insertLine(document, lineStart, `${indent}<!-- skills-disable-next-line ${rule} -->`);
}

export function silenceFile({ rule, start }: Silenced, document: Document): Replacement {
  const { text, bodyStart } = document;
  const endsAtFence = bodyStart > 0 && !/[\r\n]/.test(text.charAt(bodyStart - 1));
  return (start > 0 && start < bodyStart) || endsAtFence
    ? insertLine(document, text.indexOf('\n') + 1, `# skills-disable ${rule}`)
    : insertLine(document, bodyStart, `<!-- skills-disable ${rule} -->`);
}

function insertLine({ path, text }: Document, at: number, line: string): Replacement {
  return replace({ file: path, start: at, end: at }, line + lineEnding(text));
}
