/** Keys that describe a skill to people: what it is, whose it is, and what it goes with. */
const LABELS = new Set(
  `version title display-name type category categories subcategory domain tags keywords tier
  author authors maintainer maintainers homepage repository repo url source source-repo source-url origin
  created created-at updated updated-at last-updated date date-added
  dependencies platforms agents related related-skills`.split(/\s+/),
);

/** Whether a frontmatter key only labels its skill, and sets nothing. */
export function isLabelKey(key: string): boolean {
  const plain = kebabKey(key);
  return LABELS.has(plain) || plain.startsWith('compatible-');
}

/** `allowed-tools` for `allowedTools`, `allowed_tools` and `Allowed Tools`. */
export function kebabKey(key: string): string {
  return key.replace(/(?<=[a-z])(?=[A-Z])|[_ ]/g, '-').toLowerCase();
}
