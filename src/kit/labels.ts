/** Keys that describe a skill to people: what it is, whose it is, and what it goes with. */
const COMMON_LABELS = new Set(
  `version title type category categories tags keywords tier author authors maintainer maintainers
  homepage repository source created updated dependencies platforms agents`.split(/\s+/),
);
/** Labels that single libraries made up. Unlike the common ones, they are still reported as unknown keys. */
const HOUSE_LABELS = new Set(
  `display-name subcategory domain repo url source-repo source-url origin created-at updated-at
  last-updated date date-added related related-skills`.split(/\s+/),
);

/** Whether a frontmatter key only labels its skill, and sets nothing. */
export function isLabelKey(key: string): boolean {
  return isCommonLabel(key) || HOUSE_LABELS.has(kebabKey(key));
}

export function isCommonLabel(key: string): boolean {
  return COMMON_LABELS.has(key.toLowerCase()) || kebabKey(key).startsWith('compatible-');
}

/** `allowed-tools` for `allowedTools`, `allowed_tools` and `Allowed Tools`. */
export function kebabKey(key: string): string {
  return key.replace(/(?<=[a-z])(?=[A-Z])|[_ ]/g, '-').toLowerCase();
}
