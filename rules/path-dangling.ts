import {
  baseName,
  defineRule,
  dirName,
  groupBy,
  isAnotherOwners,
  isCued,
  isExample,
  isGuarded,
  isHistoryFile,
  isMarkdown,
  isPlaceholderPath,
  isTemplateFile,
  isToBeMade,
  isWithin,
  joinPath,
  listOf,
  nearMisses,
  type PathReference,
  patternOption,
  quote,
  relativePath,
  sampleMap,
  type Skill,
  textsOption,
  type Workspace,
} from '../src/kit/index.js';

const BUNDLE_FOLDER =
  /^(?:references?|scripts|assets|resources|templates|examples|rules|workflows)\//;
const AUTHORING_SKILL =
  /(?:skills?|plugins?|hooks?|commands?|agents?)-(?:creat|writ|develop|author|build|structure|mak|template)|(?:creat|writ|author|build|mak)\w*-(?:a-)?(?:skill|plugin)/;
const INTERPRETER = /(?:^|[\s;&|(`])(?:python3?|bash|sh|node|bun|uv run|npx tsx|pwsh)\s+["']?$/;
const SHELLS = new Set([undefined, 'bash', 'sh', 'shell', 'zsh', 'console', 'powershell', 'pwsh']);

const defaults = {
  pointers: [] as ('relative' | 'bare-name' | 'trigger-comment' | 'repository-in-code-blocks')[],
  repositoryFolders: [] as string[],
  retired: '',
  served: undefined as string[] | undefined,
};
type Options = typeof defaults;

const forms = { 'skills/pdf/references/forms.md': '# Forms\n' };

export default defineRule({
  id: 'path-dangling',
  severity: 'warning',
  docs: {
    summary: 'A bundled file that prose, inline code or a command names is there.',
    why: "More skills name their files in text than link to them. Examples, the user's own files and files to be made are left alone. A path behind a skill variable, or in a profile's own pointer form, is an error.",
    bad: {
      ...forms,
      'skills/pdf/SKILL.md': sampleMap('pdf', { body: 'Read `references/form.md` first.' }),
    },
    good: {
      ...forms,
      'skills/pdf/SKILL.md': sampleMap('pdf', {
        body: 'Read `references/forms.md`, then edit `src/app.ts`.',
      }),
    },
  },
  options: {
    schema: {
      pointers: {
        type: 'array',
        items: { enum: ['relative', 'bare-name', 'trigger-comment', 'repository-in-code-blocks'] },
        description: 'Forms that are always pointers in this project.',
      },
      repositoryFolders: textsOption(
        'A path that starts with one of these folders is a pointer from the top of the repository.',
      ),
      retired: patternOption('Paths of an earlier layout.'),
      served: textsOption('The only files that the harness can fetch.'),
    },
    defaults,
  },
  check({ skill, workspace, options, report }) {
    const unresolved = skill.paths.filter(
      (reference) => isUnresolved(reference, options) && !isPlaceholderPath(reference.written),
    );
    for (const namings of groupBy(unresolved, ({ written }) => written).values()) {
      for (const reference of namings) {
        if (isHistoryFile(relativePath(skill.dir, reference.document.path))) continue;
        const isOwnForm = isProfilePointer(reference, options);
        const isDead =
          isOwnForm ||
          isRetired(reference, options) ||
          (reference.status === 'missing' && isBundledFile(reference, skill, workspace));
        if (!isDead || !isInRunningText(reference) || isExcused(reference, namings, isOwnForm))
          continue;

        const { mention, path, anchor, status } = reference;
        const candidates =
          status === 'found'
            ? []
            : nearMisses(skill, path).map((each) => relativePath(skill.dir, each));
        report({
          at: mention,
          severity: isOwnForm || anchor?.endsWith('variable') ? 'error' : 'warning',
          subject: mention.text,
          message: `Path ${quote(mention.text)} ${status === 'found' ? 'is not written as the harness resolves it' : 'does not exist'}`,
          help: helpFor(reference, candidates, workspace),
          related: [path],
        });
      }
    }
  },
});

function isUnresolved(
  { status, written, from, document, path, mention }: PathReference,
  { pointers, served }: Options,
): boolean {
  if (status !== 'found') return status === 'missing';
  const isFromElsewhere =
    pointers.includes('relative') &&
    /^(?:references\/|\.\.?\/)/.test(mention.text) &&
    from !== dirName(document.path);
  const isOwnFile =
    isWithin(dirName(document.path), path) &&
    path !== document.path &&
    document.path.endsWith('/SKILL.md');
  return (
    isFromElsewhere ||
    (served !== undefined &&
      isOwnFile &&
      !served.includes(mention.text) &&
      !written.endsWith('SKILL.md'))
  );
}

/** The forms that a skill system defines as pointers, whatever the words around them. */
function isProfilePointer(
  { written, mention, status }: PathReference,
  { pointers, repositoryFolders }: Options,
): boolean {
  if (pointers.length === 0 && repositoryFolders.length === 0) return false;
  const { kind } = mention.region;
  if (repositoryFolders.some((folder) => isWithin(folder, written)))
    return kind !== 'code-block' || pointers.includes('repository-in-code-blocks');
  if (kind === 'code-block') return false;
  if (pointers.includes('bare-name') && (status === 'found' || isMarkdown(written))) {
    return (status === 'found' || !written.includes('/')) && isCued(mention);
  }
  if (pointers.includes('trigger-comment') && /<!--\s*trigger:/.test(mention.context.line))
    return isMarkdown(written);
  return (
    pointers.includes('relative') &&
    /^(?:references\/|\.\.?\/)/.test(mention.text) &&
    isMarkdown(written)
  );
}

function isRetired({ written }: PathReference, { retired }: Options): boolean {
  return retired !== '' && new RegExp(retired, 'u').test(written);
}

/** Links have their own rule, and comments are not instructions. */
function isInRunningText({ mention }: PathReference): boolean {
  const { inLink, kind } = mention.region;
  return !inLink && (kind !== 'html' || !/<!--(?!\s*trigger:)/.test(mention.context.nearby));
}

/** What one mention says of a file holds for the others in the skill. */
function isExcused(
  { mention }: PathReference,
  namings: readonly PathReference[],
  isOwnForm: boolean,
): boolean {
  const said = namings.slice(0, 20).map((each) => each.mention);
  if (isOwnForm) return isExample(mention) || isToBeMade(mention) || isGuarded(mention);
  const inProse = (each: typeof mention): boolean => each.region.kind !== 'code-block';
  return (
    said.some(isGuarded) ||
    said.filter(inProse).some(isToBeMade) ||
    (inProse(mention) && isExample(mention))
  );
}

/** Whether a path that is nowhere was meant as a file that ships with a skill. */
function isBundledFile(reference: PathReference, skill: Skill, workspace: Workspace): boolean {
  const { written, anchor, mention, document } = reference;
  const isBundlePath = BUNDLE_FOLDER.test(written);
  if (!isBundlePath && !anchor && !written.startsWith('../')) return false;
  if (AUTHORING_SKILL.test(skill.dirName) || isTemplateFile(relativePath(skill.dir, document.path)))
    return false;

  if (anchor === 'skill-variable')
    return isBundlePath || nearMisses(skill, reference.path).length > 0;
  if (anchor === 'plugin-variable')
    return workspace.files.kind(joinPath(reference.from, written.split('/')[0] ?? '')) === 'folder';
  if (isInNamedSibling(reference, workspace)) return false;

  const { kind, start, end } = mention.region;
  const isCommand =
    kind === 'code-block' ||
    (kind === 'inline-code' && /\S\s+\S/.test(document.text.slice(start, end)));
  if (isCommand) return isScriptCall(reference, skill, workspace);
  if (
    isAnotherOwners(mention) ||
    (kind !== 'inline-code' && !isCued(mention) && !mention.context.leadsItem)
  )
    return false;
  if (anchor === 'skill-folder') return true;
  return isBundlePath
    ? isLikelyShipped(reference, skill, workspace)
    : isMarkdown(written) && isCued(mention);
}

/** `python scripts/x.py` in a Map's shell block, where the skill has scripts or another skill has this one. */
function isScriptCall(
  { written, mention, document, anchor }: PathReference,
  skill: Skill,
  workspace: Workspace,
): boolean {
  const { region, context } = mention;
  const opening = context.line.slice(0, context.line.indexOf(mention.text));
  if (document !== skill.map || !SHELLS.has(region.language) || !INTERPRETER.test(opening))
    return false;
  if (anchor === 'skill-folder') return true;
  return (
    written.startsWith('scripts/') &&
    (hasFolder(skill, 'scripts') || holdersOf(written, workspace).length > 0)
  );
}

function isLikelyShipped(
  { written, mention, path }: PathReference,
  skill: Skill,
  workspace: Workspace,
): boolean {
  const [top = ''] = written.split('/');
  if (/^(?:references?|resources)$/.test(top) && isMarkdown(written)) return true;
  if (
    nearMisses(skill, path).length > 0 ||
    (top === 'assets' && hasFolder(skill, top) && dirName(written) === top)
  )
    return true;
  if (!isCued(mention)) return false;
  const leadsEntry = mention.context.leadsItem && top === 'scripts';
  return (
    hasFolder(skill, top) ||
    top === 'references' ||
    top === 'assets' ||
    leadsEntry ||
    holdersOf(written, workspace).length > 0
  );
}

/** "The pdf skill has `references/forms.md`", and it does. */
function isInNamedSibling({ written, mention }: PathReference, workspace: Workspace): boolean {
  return holdersOf(written, workspace).some(({ dirName: name }) =>
    mention.context.nearby.replaceAll(mention.text, '').includes(name),
  );
}

function holdersOf(written: string, workspace: Workspace): Skill[] {
  const paths = workspace.files
    .named(baseName(written))
    .filter((path) => path.endsWith(`/${written}`));
  return paths.flatMap((path) => workspace.skillAt(path) ?? []);
}

function hasFolder({ files }: Skill, folder: string): boolean {
  return files.some(({ name }) => isWithin(folder, name));
}

function helpFor(
  { written, status, path, document }: PathReference,
  candidates: readonly string[],
  workspace: Workspace,
): string {
  if (status === 'found')
    return `Write ${quote(relativePath(dirName(document.path), path))}, and make sure that the harness serves that type of file`;
  if (candidates.length > 0)
    return `Change it to ${listOf(candidates.map(quote), 3, 'or')}, the closest match`;
  const [holder] = holdersOf(written, workspace);
  return holder
    ? `The skill ${quote(holder.dir)} has such a file: point there, or copy it here`
    : 'Add the file, or remove the mention';
}
