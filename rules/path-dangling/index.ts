import { defineRule, missingFileCauses, sampleSkill } from '../../src/kit/index.js';
import type { Mention, PathReference, Skill } from '../../src/model/index.js';
import {
  isExample,
  isGuarded,
  isHistoryFile,
  isPlaceholderPath,
  isToBeMade,
  type Suggestions,
  suggestionsFor,
} from '../../src/references/index.js';
import { dirName, extension, groupBy, listOf, quote, relativePath } from '../../src/util/index.js';
import { isBundledFile } from './bundled-files.js';
import {
  isPointerForm,
  isRetired,
  isUnreachable,
  missingFolders,
  pointerOptions,
} from './pointer-forms.js';

/** Bounds the work for a path that a skill names thousands of times. */
const MOST_NAMINGS_READ = 20;
const forms = { 'skills/pdf/references/forms.md': '# Forms\n' };

export default defineRule({
  id: 'path-dangling',
  severity: 'warning',
  sharesCausesWith: 'link-dangling',
  docs: {
    summary: 'A bundled file that prose, inline code or a command names is there.',
    why: "More skills name their files in text than link to them. Examples, the user's own files and files to be made are left alone. A path behind a skill variable, or in a profile's own pointer form, is an error.",
    bad: { ...forms, ...sampleSkill('pdf', { body: 'Read `references/form.md` first.' }) },
    good: { ...forms, ...sampleSkill('pdf', { body: 'Read `references/forms.md` first.' }) },
  },
  options: pointerOptions,
  check({ skill, workspace, options, report }) {
    const suspects = [...skill.paths, ...missingFolders(skill, workspace.files, options)].filter(
      (reference) =>
        isUnreachable(reference, options) &&
        !isPlaceholderPath(reference.written) &&
        !isHistoryFile(reference.document.path),
    );
    for (const namings of groupBy(suspects, ({ written }) => written).values()) {
      for (const reference of namings) {
        const { mention, path, anchor, status } = reference;
        const isPointer = isPointerForm(reference, options);
        const isDead = isPointer
          ? !isExcusedByItsWords(mention)
          : (isRetired(reference, options) || isBundledFile(reference, skill, workspace)) &&
            !isExcusedByAny(reference, namings);
        if (!isDead || !isInRunningText(mention)) continue;
        const suggestions = suggestionsFor(reference, skill, workspace);
        report({
          at: mention,
          severity: isPointer || anchor?.endsWith('variable') ? 'error' : 'warning',
          subject: mention.text,
          message: `Path ${quote(mention.text)} ${status === 'found' ? 'names a file that exists, but the harness will not find it by this path' : 'does not exist'}`,
          help: helpFor(reference, suggestions, skill),
          related: [path],
          ...(status !== 'found' && missingFileCauses(reference, suggestions, skill, workspace)),
        });
      }
    }
  },
});

/** Links have their own rule, and comments are not instructions. */
function isInRunningText({ region, context }: Mention): boolean {
  return !region.inLink && (region.kind !== 'html' || !/<!--(?!\s*trigger:)/.test(context.nearby));
}

/** In "create the case with X", X is the means and not the thing made. */
function isMeans({ context: { before } }: Mention): boolean {
  return /(?:\b(?:using|use|with|via|per|execute|run|call|invoke)|[:(])[\s`*]*$/i.test(before);
}

function isExcusedByItsWords(mention: Mention): boolean {
  return isExample(mention) || (isToBeMade(mention) && !isMeans(mention)) || isGuarded(mention);
}

/** If one mention says that a file is optional or yet to be made, that excuses all of them. */
function isExcusedByAny({ mention, anchor }: PathReference, namings: PathReference[]): boolean {
  const isProse = ({ region }: Mention): boolean => region.kind !== 'code-block';
  const isMade = (each: Mention): boolean =>
    isToBeMade(each) && isProse(each) && !(anchor && isMeans(each));
  return (
    (isExample(mention) && isProse(mention)) ||
    namings.slice(0, MOST_NAMINGS_READ).some(({ mention: each }) => isGuarded(each) || isMade(each))
  );
}

function helpFor(reference: PathReference, { paths, areOwn }: Suggestions, skill: Skill): string {
  const { status, path, from, document, mention, anchor } = reference;
  if (status === 'found')
    return `Write ${quote(relativePath(dirName(document.path), path))}, and make sure that the harness can fetch that type of file`;
  const [variable, start] = anchor?.endsWith('variable')
    ? [mention.text.slice(0, mention.text.search(/[\\/]/) + 1), from]
    : ['', skill.dir];
  const choices = paths.map((each) => quote(variable + relativePath(start, each)));
  if (paths.length === 0)
    return `Add the ${extension(path) ? 'file' : 'folder'}, or remove the mention`;
  return `Change it to ${listOf(choices, 3, 'or')}, ${areOwn ? 'the closest match' : 'or copy that file into this skill'}`;
}
