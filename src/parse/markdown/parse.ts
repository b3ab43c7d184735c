import type { Root } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { once } from '../../util/index.js';

const plain = once(() => unified().use(remarkParse).freeze());
const withFrontmatter = once(() => unified().use(remarkParse).use(remarkFrontmatter).freeze());

export function parseMarkdown(text: string, { frontmatter = false } = {}): Root {
  return (frontmatter ? withFrontmatter() : plain()).parse(text);
}
