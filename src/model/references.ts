import type { Document, Link, Mention } from './document.js';

/** Where a reference leads. `path` is where it was found, or else where it was first sought. */
export interface Resolution {
  /**
   * `miscased`: only found if case or Unicode form is ignored. `unchecked`: a web route, a
   * placeholder, or a path that git ignores.
   */
  readonly status: 'found' | 'miscased' | 'missing' | 'unchecked';
  readonly path: string;
  /** The folder that the reference was taken to start from. */
  readonly from: string;
}

export interface LinkTarget extends Resolution {
  /** The file part, percent-decoded. Empty for a link within the document. */
  readonly written: string;
  readonly fragment: string;
}

export interface LinkReference extends LinkTarget {
  readonly link: Link;
  readonly document: Document;
}

export interface PathReference extends Resolution {
  readonly mention: Mention;
  readonly document: Document;
  /** What says where the path starts: `${CLAUDE_SKILL_DIR}`, or `skills/NAME/` for a known skill. */
  readonly anchor?: 'skill-variable' | 'plugin-variable' | 'skill-folder';
  /** The path without a leading variable or `./`, and with `/` for `\`. */
  readonly written: string;
}
