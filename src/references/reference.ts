import type { LinkReference, PathReference } from '../model/index.js';
import type { Span } from '../util/index.js';
import type { SkillName } from './names.js';

/** Text that leads to a file or folder. The span is a link's destination, a path or a name. */
export type Reference = Span & {
  /** Through no symbolic link. A skill's name leads to its Map. */
  readonly target: string;
  /** A link's anchor, without the `#`. Otherwise empty. */
  readonly fragment: string;
} & (
    | { readonly kind: 'link'; readonly found: LinkReference }
    | { readonly kind: 'path'; readonly found: PathReference }
    | { readonly kind: 'name'; readonly found: SkillName }
  );

/** A link or a path, which must be written anew when either end moves. */
export type Route = Exclude<Reference, { kind: 'name' }>;
