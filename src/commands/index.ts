import approve from './approve/command.js';
import catalog from './catalog/command.js';
import type { Command } from './command.js';
import cost from './cost/command.js';
import diff from './diff/command.js';
import doctor from './doctor/command.js';
import init from './init/command.js';
import lint from './lint/command.js';
import list from './list/command.js';
import match from './match/command.js';
import move from './move/command.js';
import newSkill from './new/command.js';
import pack from './pack/command.js';
import remove from './remove/command.js';
import rename from './rename/command.js';
import rules from './rules/command.js';
import show from './show/command.js';
import split from './split/command.js';
import test from './test/command.js';
import sync from './sync/command.js';

/** In the order of `--help`. */
export const commands: readonly Command[] = [
  lint,
  diff,
  test,
  cost,
  list,
  catalog,
  show,
  match,
  doctor,
  newSkill,
  split,
  rename,
  move,
  remove,
  sync,
  pack,
  approve,
  init,
  rules,
];
