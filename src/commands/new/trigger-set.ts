import { type Edit, EVALS_FOLDER } from '../../model/index.js';
import { joinPath, quote, SkillsError } from '../../util/index.js';
import type { NewRequest } from './request.js';

/**
 * The author's sample requests, where `skills test` finds them.
 * @param dir The skill's folder. A lone file has none, so its requests go to the central folder.
 */
export function triggerSetFile(
  { shouldTrigger = [], shouldNotTrigger = [] }: NewRequest,
  name: string,
  dir: string | undefined,
): Edit[] {
  const rows = [
    ...shouldTrigger.map((query) => ({ query, should_trigger: true })),
    ...shouldNotTrigger.map((query) => ({ query, should_trigger: false })),
  ];
  if (rows.length === 0) return [];
  if (rows.some(({ query }) => query.trim() === ''))
    throw new SkillsError('A sample request cannot be blank.');
  const both = shouldTrigger.find((query) => shouldNotTrigger.includes(query));
  if (both) throw new SkillsError(`${quote(both)} cannot both trigger the skill and not.`);

  const file =
    dir === undefined
      ? joinPath(EVALS_FOLDER, 'triggers', `${name}.json`)
      : joinPath(dir, EVALS_FOLDER, 'triggers.json');
  return [{ kind: 'create', file, content: `${JSON.stringify(rows, null, 2)}\n` }];
}
