import type { Section } from '../../model/index.js';
import { positionsIn } from '../../parse/positions.js';
import { encloses, quote } from '../../util/index.js';
import type { Source } from './source.js';

export interface Choice {
  readonly sections: readonly Section[];
  /** Why something that might have moved did not, as sentences. */
  readonly notes: readonly string[];
}

/** Why a section cannot move, if it cannot. */
export function whyPinned(section: Section, { map, placeholders }: Source): string | undefined {
  const placeholder = placeholders.find(({ start }) => encloses(section, start));
  if (!placeholder) return undefined;
  const { line } = positionsIn(map.text)(placeholder.start);
  const verb = placeholder.kind === 'command' ? 'runs' : 'replaces';
  return `${quote(section.title)} has to stay: the harness ${verb} ${quote(placeholder.text)} on line ${line}, and would not in an Atlas file.`;
}

export function holds(outer: Section, inner: Section): boolean {
  return outer !== inner && encloses(outer, inner.start);
}
