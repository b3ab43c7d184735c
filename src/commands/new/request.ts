import type { NewSkill } from '../../profiles/profile.js';
import type { Project } from '../../project/project.js';
import { SkillsError } from '../../util/index.js';
import type { Excerpt } from './excerpt.js';

/** What the author can be asked for. */
export interface Answers {
  readonly name?: string;
  readonly description?: string;
  readonly dir?: string;
  readonly category?: string;
}

/** Paths are relative to the project. */
export interface NewRequest extends Answers {
  /** The working folder. */
  readonly here: string;
  readonly template?: string;
  /** The text to make the skill of. */
  readonly excerpt?: Excerpt;
  readonly args: NewSkill['args'];
  readonly flat?: boolean;
  readonly shouldTrigger?: readonly string[];
  readonly shouldNotTrigger?: readonly string[];
  readonly now: Date;
}

export type ProjectContext = Pick<Project, 'tree' | 'config' | 'display' | 'quoted' | 'workspace'>;

/** An answer is missing or invalid. On a terminal, the command asks for it and tries again. */
export class NeedsAnswer extends SkillsError {
  constructor(
    readonly key: keyof Answers,
    message: string,
    readonly choices: readonly string[] = [],
  ) {
    super(message);
  }
}
