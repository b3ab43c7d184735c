import type { Listing, Switch } from '../../model/index.js';
import { isRecord, recordOf } from '../../util/index.js';

/** What a setting that turns a skill off altogether does to its listing. */
export function turnedOff(hiddenBy: Switch): Partial<Listing> {
  return { hidden: true, hiddenBy, userInvocable: false };
}

/** The mapping under a key of a settings file. Empty if there is none. */
export function mappingAt(settings: unknown, key: string): Record<string, unknown> {
  return recordOf(recordOf(settings)[key]);
}

/** The mappings in the list under a key. */
export function rowsAt(settings: unknown, key: string): Record<string, unknown>[] {
  const rows = recordOf(settings)[key];
  return Array.isArray(rows) ? (rows as unknown[]).filter(isRecord) : [];
}
