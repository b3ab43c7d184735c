import {
  defineRule,
  type Problem,
  sampleSkill,
  skillOperand,
  skillsCommand,
} from '../src/kit/index.js';
import { type PathReference, replace } from '../src/model/index.js';
import {
  filePartOf,
  followsRunner,
  isCued,
  isHypothetical,
  isInInlineCommand,
  isTemplateFile,
  linkDestination,
} from '../src/references/index.js';
import {
  baseName,
  dirName,
  foldCase,
  hasMapName,
  isMarkdown,
  quote,
  relativePath,
  type Span,
} from '../src/util/index.js';

/** Files that projects have, and that a skill's own page on the subject may be named after. */
const PROJECT_FILE =
  /^(?:README|AGENTS|CLAUDE|GEMINI|SKILL|SECURITY|CONTRIBUTING|CHANGELOG|LICENSE|DESIGN|ARCHITECTURE)\.md$/;
const forms = { 'skills/pdf/forms.md': '# Forms\n' };

export default defineRule({
  id: 'reference-case',
  severity: 'error',
  fix: 'safe',
  docs: {
    summary: 'A link or mention spells a file exactly as it is named.',
    why: 'A path in the wrong case, or with accents in another Unicode form, works on a Mac and fails on Linux.',
    fixes: '`--fix` spells the path as the file is named.',
    bad: { ...forms, ...sampleSkill('pdf', { body: 'To fill a form, see FORMS.md.' }) },
    good: { ...forms, ...sampleSkill('pdf', { body: 'To fill a form, see forms.md.' }) },
  },
  check({ skill, workspace, report }) {
    // A link to a Map with the wrong name is mended by renaming the Map.
    const isMiscased = ({ status, path }: { status: string; path: string }): boolean =>
      status === 'miscased' && (baseName(path) === 'SKILL.md' || !hasMapName(path));

    for (const reference of skill.links(isMiscased)) {
      const { link, written, path } = reference;
      const part = filePartOf(reference);
      const right = respell(written, path);
      const spelt = part.value === written ? right : linkDestination(right);
      report({ ...problem(link, written, right), edits: [replace(part, spelt)] });
    }
    for (const reference of skill.paths.filter(isMiscased).filter(isPointer)) {
      const { mention, path } = reference;
      // `PLAN.md` is what the agent makes from `templates/plan.md`.
      const isProduct =
        !mention.text.includes('/') && isTemplateFile(dirName(relativePath(skill.dir, path)));
      const right = respell(mention.text.replaceAll('\\', '/'), path);
      // A skill that points to `VERIFY.md` and also speaks of a `verify.md` means two files.
      const isAnother = !right.includes('/') && !isCued(mention) && skill.map.text.includes(right);
      const isDoubtful = isProduct || isAnother || opensWithBlank(reference);
      report({
        ...problem(mention, mention.text, right),
        severity: isDoubtful ? 'info' : undefined,
        edits: isDoubtful ? [] : [replace(mention, right)],
        cause: path,
        causeHelp: `Run ${skillsCommand('lint', '--fix', skillOperand(skill, workspace))}`,
        foldsByHelp: true,
      });
    }
  },
});

function problem(at: Span, written: string, right: string): Problem {
  const cause =
    written.normalize() === right.normalize() ? 'the Unicode form of its accents' : 'case';
  return {
    at,
    subject: written,
    message: `${quote(written)} differs in ${cause} from the real name, ${quote(right)}, so it is not found on Linux`,
    help: `Write ${quote(right)}`,
  };
}

/** Keeps the path's shape, and takes its last names from the file system. */
function respell(written: string, actual: string): string {
  const names = actual.split('/');
  const isSame = (a: string, b = ''): boolean => foldCase(a) === foldCase(b);
  const mended = written
    .split('/')
    .reverse()
    .map((name) => (isSame(name, names.at(-1)) ? names.pop() : name));
  return mended.reverse().join('/');
}

/** `SCRIPTS/x.py` in a command, or in a page that explains `SCRIPTS`, is a blank for the agent to fill. */
function opensWithBlank({ mention, document, path }: PathReference): boolean {
  const blank = /^[A-Z][A-Z_]+(?=[\\/])/.exec(mention.text)?.[0];
  if (blank === undefined || path.split('/').includes(blank)) return false;
  const isExplained = new RegExp(String.raw`\b${blank}\b(?![\\/.])`).test(document.text);
  return isExplained || mention.region.kind === 'code-block' || followsRunner(mention);
}

function isPointer({ mention, written, from, path, document }: PathReference): boolean {
  const { inLink, kind } = mention.region;
  if (inLink || isHypothetical(mention)) return false;
  if (written.includes('/')) return true;
  // A page that names itself in another case, as when a Map says `skill.md`, means that kind of
  // file in general.
  if (path === document.path || baseName(path) === 'SKILL.md') return false;
  // Any other bare name in a command is a sample argument.
  const isArgument =
    isInInlineCommand(mention, document) && mention.start > mention.region.start + 1;
  if (kind === 'code-block' || isArgument) return followsRunner(mention);
  if (/(?:^|\s)(?:\/[\w:-]+|--[\w-]+)[ =]["']?$/.test(mention.context.before)) return false;
  const isBeside = document.path.startsWith(from);
  if (PROJECT_FILE.test(written)) return isBeside && isCued(mention);
  return isCued(mention) || (isBeside && isMarkdown(written));
}
