import type { Catalog, Member } from '../model/index.js';
import type { CatalogFormat } from '../profiles/profile.js';
import { once } from '../util/index.js';
import type { TokenCounter } from './tokens.js';

export interface Measures {
  readonly countTokens: TokenCounter;
  readonly contextWindow: number;
}

export function renderCatalog(
  format: CatalogFormat,
  members: readonly Member[],
  { countTokens, contextWindow }: Measures,
): Catalog {
  const shown = members.filter(({ listing }) => !listing.hidden);
  const entries = shown.map((member) => ({ member, text: format.entry(member) }));
  const text = entries.length > 0 ? format.frame(entries.map((entry) => entry.text)) : '';
  const tokens = once(() => countTokens(text));
  return {
    text,
    entries,
    overhead: entries.length > 0 ? (format.overhead?.(shown) ?? 0) : 0,
    budget: format.budget?.(entries, contextWindow),
    get tokens() {
      return tokens();
    },
  };
}
