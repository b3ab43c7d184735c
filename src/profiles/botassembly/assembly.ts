// Walks an assembly's folders into scopes (roots) and stages (audiences).
import type { Refusal } from '../../model/index.js';
import { baseName, childPath, dirName, isWithin, quote } from '../../util/index.js';
import type { ProjectReader, StageSpec } from '../profile.js';
import { frontmatterFaults, refuses, refusesEntry, refusesLink } from './faults.js';
import { opaqueEntries } from './opaque.js';
import { accessFaults, declarationFaults, misspeltSlots, slotsOf } from './slots.js';

export interface Assembly {
  readonly dir: string;
  readonly scopes: { path: string; layer: string; marker: string; refusal?: Refusal }[];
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
/** The caller's skills, weakest first. We take the project as the caller's folder. */
export const WORKSPACE_ROOTS = ['.claude/skills', 'skills'];
const STEP_NAME = /^\d{1,9}-./;

/** What a folder inherits from those around it. */
interface Surroundings {
  readonly roots: readonly string[];
  readonly scopes: readonly string[];
  readonly localContext?: string;
  readonly seesSubflows?: boolean;
}

export function readAssembly(dir: string, reader: ProjectReader): Assembly {
  const settings = reader.document(childPath(dir, 'ASSEMBLY.md'));
  const slots = slotsOf(settings);
  const refusals = declarationFaults(settings);
  const assembly: Assembly = { dir, scopes: [], stages: [], refusals };
  const workspaceRoots = WORKSPACE_ROOTS.filter(
    (path) => path !== childPath(dir, 'skills') && reader.tree.kind(path) === 'folder',
  );
  const visible = (folder: string, kind: string): string[] =>
    [...reader.tree.list(folder)]
      .filter(([name, each]) => each === kind && !name.startsWith('.'))
      .map(([name]) => name)
      .sort();

  const readMarker = (outer: Surroundings, file: string): Surroundings => {
    const document = reader.document(file);
    refusals.push(...frontmatterFaults(document));
    const field = document.frontmatter.field('local-context');
    if (!field) return outer;
    if (typeof field.value === 'string' && LOCAL_CONTEXTS.includes(field.value))
      return { ...outer, localContext: field.value };
    const message = `\`local-context\` is ${quote(field.source)}`;
    refusals.push(refuses(field, 'value-invalid', message, 'Use `ignore`, `announce` or `use`'));
    return outer;
  };
  const enter = (marker: string, layer: string, outer: Surroundings): Surroundings => {
    const folder = dirName(marker);
    const path = childPath(folder, 'skills');
    const hasSubflows = visible(childPath(folder, 'subflows'), 'folder').length > 0;
    const seesSubflows = outer.seesSubflows === true || hasSubflows;
    const inner = { ...readMarker(outer, marker), scopes: [...outer.scopes, folder], seesSubflows };
    if (!reader.tree.entry(path)) return inner;
    assembly.scopes.push({ path, layer, marker });
    return { ...inner, roots: [...inner.roots, path] };
  };
  const addStage = (name: string, promptFile: string, around: Surroundings): void => {
    const { scopes, localContext, seesSubflows } = around;
    const prompt = reader.document(promptFile);
    const accessible = slots.filter((slot) => seesSubflows === true || slot !== 'SUBFLOWS');
    // With unreadable settings, the declared slots are unknown.
    if (settings.frontmatter.status === 'read')
      refusals.push(...accessFaults(prompt, accessible), ...misspeltSlots(prompt, slots));
    const open = localContext === 'use';
    const roots = open ? [...workspaceRoots, ...around.roots] : around.roots;
    assembly.stages.push({ name, promptFile, roots, scopes, skillsVariable: '$SKILLS', open });
  };

  const markerIn = (folder: string): string | undefined =>
    visible(folder, 'file').find((name) => Object.hasOwn(LAYERS, name));
  // A linked `skills` is found when its root is inspected.
  const refuseLinks = (folder: string, isOpaque?: (name: string) => boolean): void => {
    const names = visible(folder, 'link').filter((name) => name !== 'skills' && !isOpaque?.(name));
    refusals.push(...names.map((name) => refusesLink(childPath(folder, name))));
  };
  const refuseSkills = (folder: string, layer: string): void => {
    const path = childPath(folder, 'skills');
    if (!reader.tree.entry(path)) return;
    const help = 'Move the skills to a stage, a container, a flow or the assembly';
    const refusal = refusesEntry(path, `A ${layer} cannot hold \`skills/\``, help);
    assembly.scopes.push({ path, layer, marker: folder, refusal });
  };

  const top = enter(childPath(dir, 'ASSEMBLY.md'), 'assembly', { roots: [], scopes: [] });
  // A subflow sees the assembly's skills and its own, not its caller's.
  const visitFlows = (folder: string): void => {
    refuseLinks(folder);
    const onlyFlows = `Only flow folders may stand directly in ${quote(`${baseName(folder)}/`)}`;
    for (const name of visible(folder, 'file'))
      refusals.push(refusesEntry(childPath(folder, name), onlyFlows));
    for (const name of visible(folder, 'folder')) {
      const isFlow = name !== 'skills' || markerIn(childPath(folder, name));
      if (isFlow) visit(childPath(folder, name), top);
      else refuseSkills(folder, 'folder of flows');
    }
  };
  const visit = (folder: string, outer: Surroundings): void => {
    const [files, markerName] = [visible(folder, 'file'), markerIn(folder) ?? ''];
    const [marker, layer = 'plain branch'] = [childPath(folder, markerName), LAYERS[markerName]];
    const holdsSkills = layer !== 'fan-out' && layer !== 'plain branch';
    const inner = holdsSkills ? enter(marker, layer, outer) : outer;

    if (layer === 'fan-out') refusals.push(...frontmatterFaults(reader.document(marker)));
    if (!holdsSkills) refuseSkills(folder, layer);
    if (files.includes('ASSEMBLY.md')) {
      const file = childPath(folder, 'ASSEMBLY.md');
      const message = `A ${layer} cannot hold \`ASSEMBLY.md\``;
      refusals.push(refuses(file, 'sentinel-unknown', message, 'Move or remove the file'));
    }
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
        ? !['skills', 'subflows', 'README.md', 'ASSEMBLY.md', markerName].includes(name)
        : STEP_NAME.test(name);
    for (const name of visible(folder, 'folder').filter(isStep))
      visit(childPath(folder, name), inner);
    for (const name of files.filter((each) => each.endsWith('.md') && isStep(each))) {
      const file = childPath(folder, name);
      addStage(file.slice(0, -'.md'.length), file, readMarker(inner, file));
    }
  };
  refuseLinks(dir, opaqueEntries(settings));
  for (const name of visible(dir, 'folder').filter((each) => /^(?:sub)?flows$/.test(each)))
    visitFlows(childPath(dir, name));
  return assembly;
}

/** An `ASSEMBLY.md` in a skill, or among another assembly's flows, is a fault and no assembly. */
export function assemblyFolders(reader: ProjectReader): string[] {
  const folders = reader.named('ASSEMBLY.md').map(dirName);
  const isSkill = (dir: string): boolean =>
    baseName(dirName(dir)) === 'skills' &&
    reader.tree.entry(childPath(dir, 'SKILL.md')) !== undefined;
  const isPartOf = (outer: string, dir: string): boolean =>
    ['flows', 'subflows', 'skills'].some((name) => isWithin(childPath(outer, name), dir));
  return folders.filter((dir) => !isSkill(dir) && !folders.some((outer) => isPartOf(outer, dir)));
}
