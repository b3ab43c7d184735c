import type { Span } from '../util/index.js';

/** Which roots `skills sync` keeps equal to which. */
export interface MirrorSettings {
  readonly from: string;
  /** Where a config gives `from`. */
  readonly fromAt?: Span;
  readonly to: readonly string[];
  /** Copies in place of links. */
  readonly copy: boolean;
}

/** The place in a mirror root that belongs to one skill of the source root. */
export interface Mirror {
  /** The skill's Map. */
  readonly map: string;
  /** The skill's folder or flat file, as the source root holds it. */
  readonly source: string;
  readonly root: string;
  /** Where the link or copy belongs, through no linked folder. */
  readonly path: string;
  /** The relative link that belongs there. */
  readonly target: string;
  /**
   * What is there. `same` is the skill itself, as when the whole root is a link. A `misled` link
   * is absolute, dead, or leads to something else.
   */
  readonly state: 'missing' | 'link' | 'misled' | 'copy' | 'same';
  /** The files in which a copy differs, named from the skill's folder. Compared when first read. */
  readonly differences: readonly string[];
}

export interface Mirroring extends MirrorSettings {
  readonly all: readonly Mirror[];
  /** By the skill's Map. */
  readonly bySkill: ReadonlyMap<string, readonly Mirror[]>;
  /** Links in the mirror roots to skills that the source root no longer has. */
  readonly orphans: readonly string[];
  /** The mirror that a folder or flat file is, if it is a copy. */
  copyAt(path: string): Mirror | undefined;
}
