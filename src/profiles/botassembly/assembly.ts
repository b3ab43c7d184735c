// Walks an assembly's folders into scopes (roots) and stages (audiences).
import type { Refusal } from '../../model/index.js';
import {
  baseName,
  childPath,
  dirName,
  isRecord,
  quote,
  type Span,
  wholeFile,
} from '../../util/index.js';
import type { ProjectReader, StageSpec } from '../profile.js';

export interface Assembly {
  readonly dir: string;
  readonly scopes: {
    readonly path: string;
    readonly layer: string;
    readonly marker: string;
    readonly refusal?: Refusal;
  }[];
  readonly stages: StageSpec[];
  readonly refusals: Refusal[];
}

const LAYERS: Record<string, string> = {
  'FLOW.md': 'flow',
  'DESCEND.md': 'flow',
  'LOOP.md': 'container',
  'CHOOSE.md': 'container',
  'PARALLEL.md': 'container',
  'STAGE.md': 'stage',
  'FANOUT.md': 'fan-out',
};
const LOCAL_CONTEXTS = ['ignore', 'announce', 'use'];
const BUILT_IN_SLOTS = ['PWD', 'INPUT', 'OUTPUT', 'TMP', 'SKILLS', 'SUBFLOWS'];
/** Variables that every environment has. Reading the real one would make results differ by machine. */
const ENVIRONMENT = ['PATH', 'HOME', 'USER', 'SHELL', 'LANG', 'TERM'];
const STEP_NAME = /^\d{1,9}-./;

/** What a folder inherits from those around it. */
interface Surroundings {
  readonly roots: readonly string[];
  readonly scopes: readonly string[];
  readonly localContext?: string;
}

export function refuses(at: Span, code: string, message: string, help: string): Refusal {
  return { at, message: `${message} (${code})`, help, outcome: 'aborts' };
}

export function refusesLink(path: string): Refusal {
  return refuses(
    wholeFile(path),
    'symlink',
    'An assembly cannot hold a symbolic link',
    'Replace the link with a copy',
  );
}

export function readAssembly(dir: string, reader: ProjectReader): Assembly {
  const assembly: Assembly = {
    dir,
    scopes: [],
    stages: [],
    refusals: slotFaults(childPath(dir, 'ASSEMBLY.md'), reader),
  };
  const visible = (folder: string, kind: string): string[] =>
    [...reader.tree.list(folder)]
      .filter(([name, each]) => each === kind && !name.startsWith('.'))
      .map(([name]) => name)
      .sort();

  const withContext = (outer: Surroundings, file: string): Surroundings => {
    const field = reader.document(file).frontmatter.field('local-context');
    if (!field) return outer;
    if (typeof field.value === 'string' && LOCAL_CONTEXTS.includes(field.value))
      return { ...outer, localContext: field.value };
    assembly.refusals.push(
      refuses(
        field,
        'value-invalid',
        `\`local-context\` is ${quote(field.source)}`,
        'Use `ignore`, `announce` or `use`',
      ),
    );
    return outer;
  };
  const enter = (
    folder: string,
    layer: string,
    marker: string,
    outer: Surroundings,
  ): Surroundings => {
    const path = childPath(folder, 'skills');
    const inner = { ...withContext(outer, marker), scopes: [...outer.scopes, folder] };
    if (!reader.tree.entry(path)) return inner;
    assembly.scopes.push({ path, layer, marker });
    return { ...inner, roots: [...inner.roots, path] };
  };
  const addStage = (
    name: string,
    promptFile: string,
    { roots, scopes, localContext }: Surroundings,
  ): void => {
    assembly.stages.push({
      name,
      promptFile,
      roots,
      scopes,
      skillsVariable: '$SKILLS',
      open: localContext === 'use',
    });
  };

  const markerIn = (folder: string): string | undefined =>
    visible(folder, 'file').find((name) => Object.hasOwn(LAYERS, name));
  // A linked `skills` is found when its root is inspected.
  const refuseLinks = (folder: string): void => {
    for (const name of visible(folder, 'link').filter((each) => each !== 'skills'))
      assembly.refusals.push(refusesLink(childPath(folder, name)));
  };
  const refuseSkills = (folder: string, layer: string): void => {
    const path = childPath(folder, 'skills');
    if (!reader.tree.entry(path)) return;
    const refusal = refuses(
      wholeFile(path),
      'entry-unknown',
      `A ${layer} cannot hold \`skills/\``,
      'Move the skills to a stage, a container, a flow or the assembly',
    );
    assembly.scopes.push({ path, layer, marker: folder, refusal });
  };

  const top = enter(dir, 'assembly', childPath(dir, 'ASSEMBLY.md'), { roots: [], scopes: [] });
  // A subflow sees the assembly's skills and its own, not its caller's.
  const visitFlows = (folder: string): void => {
    refuseLinks(folder);
    for (const name of visible(folder, 'folder')) {
      const isFlow = name !== 'skills' || markerIn(childPath(folder, name));
      if (isFlow) visit(childPath(folder, name), top);
      else refuseSkills(folder, 'folder of flows');
    }
  };
  const visit = (folder: string, outer: Surroundings): void => {
    const markerName = markerIn(folder) ?? '';
    const [marker, layer = 'plain branch'] = [childPath(folder, markerName), LAYERS[markerName]];
    const holdsSkills = layer !== 'fan-out' && layer !== 'plain branch';
    const inner = holdsSkills ? enter(folder, layer, marker, outer) : outer;

    if (!holdsSkills) refuseSkills(folder, layer);
    refuseLinks(folder);
    visitFlows(childPath(folder, 'subflows'));
    if (layer === 'stage') return addStage(folder, marker, inner);
    // A chooser sees the scopes around it, but not its own folder's.
    if (markerName === 'CHOOSE.md')
      addStage(folder, marker, { ...inner, roots: outer.roots, scopes: outer.scopes });

    const hasBranches =
      markerName === 'CHOOSE.md' || markerName === 'PARALLEL.md' || layer === 'fan-out';
    const isStep = (name: string): boolean =>
      hasBranches
        ? !['skills', 'subflows', 'README.md', markerName].includes(name)
        : STEP_NAME.test(name);
    for (const name of visible(folder, 'folder').filter(isStep))
      visit(childPath(folder, name), inner);
    for (const name of visible(folder, 'file').filter(
      (each) => each.endsWith('.md') && isStep(each),
    )) {
      const file = childPath(folder, name);
      addStage(file.slice(0, -'.md'.length), file, withContext(inner, file));
    }
  };
  visitFlows(childPath(dir, 'flows'));
  visitFlows(childPath(dir, 'subflows'));
  return assembly;
}

/** An `ASSEMBLY.md` inside a skill is a fault of that skill, not an assembly. */
export function assemblyFolders(reader: ProjectReader): string[] {
  const folders = reader.named('ASSEMBLY.md').map(dirName);
  return folders.filter(
    (dir) =>
      !(baseName(dirName(dir)) === 'skills' && reader.tree.entry(childPath(dir, 'SKILL.md'))),
  );
}

function slotFaults(file: string, reader: ProjectReader): Refusal[] {
  const { frontmatter } = reader.document(file);
  const names = Object.keys(isRecord(frontmatter.data.slots) ? frontmatter.data.slots : {});
  return names.flatMap((name, index) => {
    const taken = [
      ...BUILT_IN_SLOTS,
      ...ENVIRONMENT,
      ...names.slice(0, index).map((other) => other.toUpperCase()),
    ];
    const clash = taken.includes(name.toUpperCase())
      ? `clashes with ${quote(`$${name.toUpperCase()}`)}`
      : undefined;
    const fault = /^[A-Za-z_]\w*$/.test(name) ? clash : 'may hold only letters, digits and `_`';
    return fault
      ? refuses(
          frontmatter.locate(['slots', name]),
          'slot-reserved',
          `Slot ${quote(name)} ${fault}`,
          'Rename the slot',
        )
      : [];
  });
}
