import type { Nodes, Root, RootContent } from 'mdast';
import type { Document, LinkReference, Placeholder, Skill } from '../../kit/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { Verdicts } from './verdicts.js';

/** A skill about to be split, with what is slow to work out about its Map. */
export interface Source extends Verdicts {
  readonly skill: Skill;
  readonly workspace: OpenWorkspace;
  readonly map: Document;
  readonly tree: Root;
  /** Every node, in document order. */
  readonly nodes: readonly RootContent[];
  readonly links: readonly LinkReference[];
  /** What any harness that loads the skill would substitute or run. */
  readonly placeholders: readonly Placeholder[];
}

export function sourceOf(skill: Skill, workspace: OpenWorkspace, verdicts: Verdicts): Source {
  const { map } = skill;
  const { tree } = map;
  return {
    ...verdicts,
    skill,
    workspace,
    map,
    tree,
    nodes: descendantsOf(tree),
    links: skill.links().filter(({ document }) => document.path === map.path),
    placeholders: skill.views
      .flatMap((view) => view.placeholders(map))
      .filter((placeholder) => isLive(placeholder, map)),
  };
}

function descendantsOf(node: Nodes): RootContent[] {
  return 'children' in node ? node.children.flatMap((each) => [each, ...descendantsOf(each)]) : [];
}

function isLive({ kind, name, start }: Placeholder, map: Document): boolean {
  // Ten or more arguments are never given, so `$25` is a price.
  if (kind === 'position') return Number(name) < 10;
  // In code, or in capitals, an undeclared name is a shell variable.
  if (kind === 'undeclared') return /[a-z]/.test(name) && map.regionAt(start).kind === 'prose';
  return kind !== 'inert';
}
