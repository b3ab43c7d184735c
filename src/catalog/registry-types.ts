// The library's types. They import nothing, so that a user's compiler never reads our internals.

export interface ListedSkill {
  readonly name: string;
  readonly description: string;
  /** `null` for a harness's built-in. */
  readonly path: string | null;
  readonly layer: string;
  /** The paths of the skills that it overrides, or `built-in`. */
  readonly shadows: readonly string[];
  readonly category?: string;
  /** The plugin that it is in, which offers it as `plugin:name`. */
  readonly plugin?: string;
  /** A second name that it answers to. */
  readonly alias?: string;
  /** It is a command file, which the harness lists among its skills. */
  readonly command?: boolean;
  /** In effect, but left out of the catalog. */
  readonly hidden?: boolean;
  /** Where a harness asks for approval: the hash that is approved. */
  readonly trustHash?: string;
  /** With `user`: `trusted`, `changed` or `untrusted`. */
  readonly trust?: string;
}

/** Progressive disclosure, tier by tier, as the project's harness would do it. Nothing is executed. */
export interface Registry {
  /** The skills in effect, in catalog order. */
  list(filter?: { readonly category?: string }): ListedSkill[];
  /** Tier 1. With `prompt`, that text and a blank line come first; `true` takes the audience's own. */
  catalog(options?: {
    readonly skills?: readonly string[];
    readonly prompt?: string | true;
  }): string;
  /** Tier 2: the Map, with its arguments filled in. */
  load(
    name: string,
    options?: {
      readonly args?: readonly string[];
      readonly named?: Readonly<Record<string, string>>;
    },
  ): string;
  /** Tier 3: one Atlas file, verbatim. */
  resource(name: string, file: string): string;
  /** A user's message, with the skills that it mentions as `$name` in front, where the harness does that. */
  expand(message: string): string;
}
