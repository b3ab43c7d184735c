import type { Nodes, Root } from 'mdast';
import { isUndeclaredArgument } from '../../kit/index.js';
import type { Document, LinkReference, Placeholder, Skill } from '../../model/index.js';
import { inDocumentOrder } from '../../parse/markdown/facts.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { Verdicts } from './verdicts.js';

/** A skill about to be split, with what is slow to work out about its Map. */
export interface Source extends Verdicts {
  readonly skill: Skill;
  readonly workspace: OpenWorkspace;
  readonly map: Document;
  readonly tree: Root;
  /** Every node but text, in document order. */
  readonly nodes: readonly Nodes[];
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
    nodes: inDocumentOrder(tree),
    links: skill.links().filter(({ document }) => document.path === map.path),
    placeholders: skill.views
      .flatMap((view) => view.placeholders(map))
      .filter((placeholder) => isLive(placeholder, map)),
  };
}

function isLive(placeholder: Placeholder, map: Document): boolean {
  const { kind, name } = placeholder;
  // Ten or more arguments are never given, so `$25` is a price.
  if (kind === 'position') return Number(name) < 10;
  if (kind === 'undeclared') return isUndeclaredArgument(placeholder, map);
  return kind !== 'inert';
}
