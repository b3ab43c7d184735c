import { isLabelKey, kebabKey } from '../../src/kit/index.js';
import { nearest } from '../../src/util/index.js';

/** What subagents, commands and other systems call a skill's keys. */
const OTHER_NAMES = new Map(
  Object.entries({
    tools: 'allowed-tools',
    'allow-tools': 'allowed-tools',
    desc: 'description',
    'args-hint': 'argument-hint',
    'user-invokable': 'user-invocable',
  }),
);
/** Words in their own right, which happen to be a letter or two from a key. */
const NO_MISSPELLINGS = new Set(['mode', 'modes', 'module', 'content', 'contact', 'agenda']);

/** The key that was probably meant. */
export function keyMeant(
  key: string,
  value: unknown,
  unused: readonly string[],
): string | undefined {
  const plain = kebabKey(key);
  const same = unused.find((each) => kebabKey(each) === (OTHER_NAMES.get(plain) ?? plain));
  if (same !== undefined || isLabelKey(key) || NO_MISSPELLINGS.has(plain)) return same;
  return nearest(
    key,
    unused.filter(
      (each) =>
        // Among short words, one with another first letter is another word: `books` and `hooks`.
        (each.length > 7 || each[0] === plain[0]) &&
        // A list under a plural was meant as a list, not as the singular key.
        !(Array.isArray(value) && key === `${each}s`),
    ),
  );
}
