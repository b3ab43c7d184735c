import type { Span } from '../util/index.js';

export type Edit =
  | ({ readonly kind: 'replace'; readonly text: string } & Span)
  | {
      readonly kind: 'create';
      readonly file: string;
      readonly content: string | Uint8Array;
      readonly executable?: boolean;
    }
  | { readonly kind: 'save-as-utf8'; readonly file: string }
  | { readonly kind: 'move'; readonly file: string; readonly to: string }
  | { readonly kind: 'link'; readonly file: string; readonly target: string }
  | { readonly kind: 'unlink'; readonly file: string }
  | BuiltInEdits[keyof BuiltInEdits];

/** Left out of the public `Edit`, since a plugin may switch over all of its kinds. */
interface BuiltInEdits {
  /** @internal */
  remove: { readonly kind: 'remove'; readonly file: string };
  /** @internal */
  setExecutable: { readonly kind: 'set-executable'; readonly file: string };
}

export type Replacement = Extract<Edit, { kind: 'replace' }>;

export function replace({ file, start, end }: Span, text: string): Replacement {
  return { kind: 'replace', file, start, end, text };
}
