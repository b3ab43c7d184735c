import type { BundledSkill, Catalog, CatalogEntry, Member } from '../model/index.js';
import type { CatalogFormat } from '../profiles/profile.js';
import { withLazy } from '../util/index.js';
import type { TokenCounter } from './tokens.js';

export interface Measures {
  readonly countTokens: TokenCounter;
  readonly contextWindow: number;
  readonly isWindowSet?: boolean;
}

export function renderCatalog(
  format: CatalogFormat,
  members: readonly Member[],
  { countTokens, contextWindow }: Measures,
  bundled: readonly BundledSkill[] = [],
): Catalog {
  const shown = members.filter(({ listing }) => !listing.hidden);
  const uncut = shown.map((member): CatalogEntry => ({
    member,
    text: format.entry(member),
    seen: format.describe?.(member) ?? { form: 'whole', description: member.listing.description },
  }));
  const fit = format.fit?.(uncut, bundled, contextWindow);
  const entries = uncut.map((entry) => ({
    ...entry,
    seen: fit?.losses.get(entry.member) ?? entry.seen,
  }));
  const text = entries.length > 0 ? format.frame(entries.map((entry) => entry.text)) : '';
  const overhead = entries.length > 0 ? (format.overhead?.(shown) ?? 0) : 0;
  const catalog = { text, entries, overhead, budget: fit?.budget };
  return withLazy(catalog, { tokens: () => countTokens(text) });
}
