import { defineRule, missingFileCauses, type Problem, sampleSkill } from '../src/kit/index.js';
import {
  type LinkReference,
  replace,
  type Severity,
  type Skill,
  type Workspace,
} from '../src/model/index.js';
import {
  filePartOf,
  followsClone,
  isAnnounced,
  isHistoryFile,
  isPlaceholderPath,
  isTemplateFile,
  linkDestination,
  nearMisses,
  suggestionsFor,
} from '../src/references/index.js';
import {
  dirName,
  extension,
  isWithin,
  joinPath,
  lineAround,
  listOf,
  percentDecoded,
  quote,
  relativePath,
} from '../src/util/index.js';

const IMAGE = /\.(?:png|jpe?g|gif|svg|webp|avif|ico)$/i;
const forms = { 'skills/pdf/references/forms.md': '# Forms\n' };

export default defineRule({
  id: 'link-dangling',
  severity: 'error',
  fix: 'unsafe', // The file that was meant may be gone, and this one only have its name.
  docs: {
    summary: 'Every link, image and used definition leads to a file.',
    why: 'An agent that follows a dead link wastes a turn, then goes on without the instructions. It is a warning for an image, in a page that no `SKILL.md` leads to, and where a project skill writes it from the top of the repository. URLs, web routes and placeholders are not checked.',
    fixes: '`--fix` turns `\\` into `/`; `--fix-unsafe` points the link at its only near miss.',
    bad: { ...forms, ...sampleSkill('pdf', { body: 'Read [forms](reference/forms.md).' }) },
    good: { ...forms, ...sampleSkill('pdf', { body: 'Read [forms](references/forms.md).' }) },
  },
  check({ skill, workspace, report }) {
    for (const reference of skill.links(({ status }) => status === 'missing')) {
      const { link, written, path } = reference;
      const fault = faultOf(reference, skill, workspace);
      if (!fault) continue;
      const { fact, ...rest } = fault;
      const message = `Link target ${quote(written)} ${fact}`;
      report({ at: link, subject: written, related: [path], message, ...rest });
    }
  },
});

/** `fact` completes "Link target X". A link that need not lead anywhere has no fault. */
function faultOf(
  reference: LinkReference,
  skill: Skill,
  workspace: Workspace,
): (Partial<Problem> & { fact: string }) | undefined {
  const { link, document, path } = reference;
  const { files } = workspace;
  const from = dirName(document.path);
  const part = filePartOf(reference);
  const suffix = document.text.slice(part.end, link.destination.end);
  const pointTo = (target: string): string => linkDestination(relativePath(from, target)) + suffix;

  const withSlashes = joinPath(from, percentDecoded(part.value).replaceAll('\\', '/'));
  if (files.kind(withSlashes))
    return {
      fact: 'has a backslash, which separates folders only on Windows',
      help: `Write ${quote(pointTo(withSlashes))}`,
      edits: [replace(link.destination, pointTo(withSlashes))],
      unsafe: false,
      cause: 'backslash',
      causeHelp: 'Run `skills lint --fix` to write each with `/`',
    };
  if (files.isUnstaged(path))
    return {
      fact: 'is not staged, so the commit will lack it',
      help: `Run ${quote(`git add ${path}`)}`,
    };
  if (isIllustration(reference, skill) || isAnnounced(reference)) return undefined;
  const fromTop = pathFromTop(reference, skill, workspace);
  if (fromTop !== undefined)
    return {
      severity: files.isGitIgnored(fromTop) ? 'info' : 'warning',
      fact: 'starts from the top of the repository, but a link starts from its own file. An agent will find the file, but a click will not',
      help: `Write ${quote(pointTo(fromTop))}`,
      cause: 'from the top',
      causeHelp: `Run \`skills lint --rule link-dangling --fix-unsafe\` to write each link from its own file, as in ${quote(pointTo(fromTop))}`,
      edits: files.kind(fromTop) ? [replace(link.destination, pointTo(fromTop))] : [],
    };
  const suggestions = suggestionsFor(reference, skill, workspace);
  const { paths, sure } = suggestions;
  return {
    fact: 'does not exist',
    ...missingFileCauses(reference, suggestions, skill, workspace),
    severity: severityOf(reference, skill),
    help: helpFor(paths.map(pointTo), sure !== undefined, path, skill),
    edits: sure === undefined ? [] : [replace(link.destination, pointTo(sure))],
  };
}

/** The file that a project skill's link names from the folder in which the agent stands. */
function pathFromTop(link: LinkReference, skill: Skill, { files }: Workspace): string | undefined {
  const { written } = link;
  if (skill.origin === 'published' || written.startsWith('../')) return undefined;
  return [...skill.views.map(({ root }) => root.base), '']
    .map((base) => joinPath(base, written))
    .find((path) => files.kind(path) !== undefined || files.isGitIgnored(path));
}

/** An agent follows no image, and a page about a cloned repository links to that repository's files. */
function severityOf({ link, document, written, path }: LinkReference, skill: Skill): Severity {
  const [top = ''] = written.replace(/^\.\//, '').split('/');
  const isOfClone =
    written.includes('/') &&
    !/^(?:\.\.|references?)$/.test(top) &&
    followsClone(document, link, skill) &&
    !skill.files.some(({ name }) => isWithin(top, name)) &&
    nearMisses(skill, path).length === 0;
  if (isOfClone) return 'info';
  return IMAGE.test(written) || document.text.startsWith('![', link.start) ? 'warning' : 'error';
}

function helpFor(choices: readonly string[], isSure: boolean, path: string, skill: Skill): string {
  const change = `Change it to ${listOf(choices.map(quote), 3, 'or')}`;
  if (isSure) return `${change}, the closest match`;
  if (choices.length > 0) return `${change} if that is the file meant, or else remove the link`;
  if (isWithin(skill.dir, path)) return 'Add the file, or remove the link';
  return path.endsWith('/SKILL.md')
    ? 'Link to a skill that exists, or remove the link'
    : 'Give its URL if the file is in another repository, or else remove the link';
}

/** A stand-in such as `[text](url)`, or part of a page that shows what the agent is to write. */
function isIllustration({ link, document, written, path }: LinkReference, skill: Skill): boolean {
  const hasNearMiss = nearMisses(skill, path).some((each) => each !== document.path);
  const name = relativePath(skill.dir, document.path);
  const namesNoFile =
    !extension(written) &&
    !written.endsWith('/') &&
    !/^(?:\.\.\/|(?:\.\/)?(?:references?|scripts|assets)\/)/.test(written);
  if (isHistoryFile(name) || (namesNoFile && (hasNearMiss || !written.startsWith('./'))))
    return true;
  if (hasNearMiss) return false;

  const besideBlank = lineAround(document.text, link, 200).some((part) =>
    /(?<![\]\w])\[[A-Z][A-Za-z ]{2,}\](?![([:])/.test(part),
  );
  return isPlaceholderPath(relativePath(skill.dir, path)) || isTemplateFile(name) || besideBlank;
}
