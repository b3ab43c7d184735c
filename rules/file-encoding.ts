import { consequence, defineRule, type Problem, sampleMap } from '../src/kit/index.js';
import { type Edit, quirksOf, type TextFile } from '../src/model/index.js';
import { quote, wholeFile } from '../src/util/index.js';

export default defineRule({
  id: 'file-encoding',
  severity: 'error',
  fix: 'safe',
  docs: {
    summary: 'Markdown files are plain UTF-8.',
    why: 'Loaders read UTF-8, and several miss the frontmatter behind a byte order mark. The mark is a warning and CRLF is fine, except where a loader trips on them.',
    bad: { 'skills/pdf/SKILL.md': `\ufeff${sampleMap('pdf')}` },
    good: { 'skills/pdf/SKILL.md': sampleMap('pdf') },
  },
  check({ skill: { map, atlas, harness }, report }) {
    const quirk = quirksOf(map).find((each) => each === 'notUtf8' || each === 'bom');
    if (quirk) report({ ...problemWith(map), ...consequence(harness.outcomes[quirk]) });
    else if (quirksOf(map).includes('crlf') && harness.outcomes.crlf !== 'tolerates') {
      report({
        at: wholeFile(map.path),
        message: 'The frontmatter has CRLF line endings',
        help: 'Save the file with LF, and add `SKILL.md text eol=lf` to `.gitattributes`',
        ...consequence(harness.outcomes.crlf),
      });
    }
    for (const file of atlas) {
      if (file.encoding !== 'utf-8') report(problemWith(file));
      else if (file.bom) report({ ...problemWith(file), severity: 'warning' });
    }
  },
});

function problemWith({ path, encoding, text }: TextFile): Problem {
  const edits: Edit[] = [{ kind: 'save-as-utf8', file: path }];
  const shared = { at: wholeFile(path), help: 'Save it as UTF-8 without a byte order mark', edits };
  if (encoding === 'utf-8')
    return { ...shared, message: 'File starts with a byte order mark (BOM)' };
  if (encoding !== 'windows-1252') return { ...shared, message: 'File is UTF-16, not UTF-8' };

  const first = text.search(/[^\0-\x7f]/);
  const line = text.slice(0, first).split('\n').length;
  // Converting a file that is partly UTF-8 already would garble that part.
  const isMixed = /[\xc2-\xf4][^\0-\x7f\xc0-\xff]/.test(text);
  const sample = isMixed
    ? ''
    : `: line ${line} has ${quote(text.charAt(first))} as Windows-1252 writes it`;
  return {
    ...shared,
    message: `File is not valid UTF-8${sample}`,
    subject: 'not UTF-8',
    edits: isMixed ? [] : edits,
    unsafe: true,
  };
}
