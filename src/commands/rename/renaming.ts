// What one rename moves, and the questions that every kind of reference asks about it.
import type { Skill } from '../../model/index.js';
import type { Moves } from '../../references/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

export interface Renaming {
  readonly workspace: OpenWorkspace;
  /** The skill, then any copies of it. */
  readonly skills: readonly [Skill, ...Skill[]];
  /** What it answers to now: a folder's name and a `name` may differ. */
  readonly oldNames: readonly string[];
  readonly name: string;
  /** Folders, files and links that get another last name, by their paths through no link. */
  readonly moves: Moves;
}
