import type { Listing, Skill } from '../../model/index.js';
import type { JsonFile } from '../../parse/json-file.js';
import { joinPath, memoizeWeakly } from '../../util/index.js';
import { movableFolder } from '../parts/roots.js';
import { hiddenBy, mappingAt, turnedOff, valueAt } from '../parts/settings.js';
import type { ProjectReader, User } from '../profile.js';

export function configFolder(user: User): string {
  return movableFolder(user, 'CLAUDE_CONFIG_DIR', '.claude');
}

/**
 * Strongest first. The project's shared file is always read, and the personal ones only with `--user`.
 * Started in a package, Claude Code reads that package's shared file, and not the repository's.
 */
export function settingsFiles(reader: ProjectReader, rootBase = ''): JsonFile[] {
  const { user, start: base = rootBase } = reader;
  const shared = joinPath(base, '.claude/settings.json');
  const local = [...new Set(['', base])].map((dir) => joinPath(dir, '.claude/settings.local.json'));
  const paths = user ? [...local, shared, joinPath(configFolder(user), 'settings.json')] : [shared];
  return paths.map((path) => reader.json(path));
}

const OVERRIDES: readonly unknown[] = ['on', 'off', 'name-only', 'user-invocable-only'];

/** One unknown value makes all of a file's `skillOverrides` void. */
const hasSoundOverrides = memoizeWeakly(({ value }: JsonFile) =>
  Object.values(mappingAt(value, 'skillOverrides')).every((each) => OVERRIDES.includes(each)),
);

/** `skillOverrides` does not reach a plugin's skills. */
export function overriddenBySettings(skill: Skill, reader: ProjectReader): Partial<Listing> {
  const key = 'skillOverrides';
  const files = settingsFiles(reader, skill.root.base);
  const toolDenied = files
    .flatMap((file) => file.strings(['permissions', 'deny']))
    .find(({ value }) => value === 'Skill');
  const at = (skill.root.plugin ? [] : files)
    .filter(hasSoundOverrides)
    .map((file) => file.string([key, skill.name]))
    .find(Boolean);
  if (at?.value === 'off') return turnedOff(key, at);
  if (at?.value === 'user-invocable-only') return hiddenBy(key, at);
  if (toolDenied) return hiddenBy('permissions.deny', toolDenied);
  return at?.value === 'name-only' ? { nameOnlyBy: { key, at } } : {};
}

export interface BudgetSettings {
  /** Of the context window. */
  readonly share?: number;
  /** Replaces the share. */
  readonly characters?: number;
}

export function budgetSettings(base: string, reader: ProjectReader): BudgetSettings {
  const variable = 'SLASH_COMMAND_TOOL_CHAR_BUDGET';
  const files = settingsFiles(reader, base);
  const firstPositive = (values: readonly unknown[]): number | undefined =>
    values.map(Number).find((value) => value > 0);
  const shares = files.map(({ value }) => valueAt(value, 'skillListingBudgetFraction'));
  const sizes = [
    ...files.map(({ value }) => valueAt(value, 'env', variable)),
    reader.user?.variable(variable),
  ];
  return { share: firstPositive(shares), characters: firstPositive(sizes) };
}
