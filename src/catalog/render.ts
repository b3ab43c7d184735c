import type { BundledSkill, Catalog, CatalogEntry, Measures, Member } from '../model/index.js';
import type { CatalogFormat } from '../profiles/profile.js';
import { withLazy } from '../util/index.js';

/** The window of many models in use, and so the one that a shared skill should fit. */
export const COMMON_WINDOW = 200_000;

export function renderCatalog(
  format: CatalogFormat,
  members: readonly Member[],
  { countTokens, contextWindow = COMMON_WINDOW }: Measures,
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
