import type { Command } from '../command.js';
import approve from './approve.js';
import catalog from './catalog.js';
import cost from './cost.js';
import init from './init.js';
import lint from './lint.js';
import list from './list.js';
import newSkill from './new.js';
import rename from './rename.js';
import rules from './rules.js';
import show from './show.js';
import split from './split.js';

/** In the order of `--help`. */
export const commands: readonly Command[] = [
  lint,
  cost,
  list,
  catalog,
  show,
  newSkill,
  split,
  rename,
  approve,
  init,
  rules,
];
