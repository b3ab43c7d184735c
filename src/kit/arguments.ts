import type { Document, Placeholder } from '../model/index.js';

/** In code, or in capitals, an undeclared name is more likely a shell variable. */
export function isUndeclaredArgument(
  { kind, name, start }: Placeholder,
  document: Document,
): boolean {
  return kind === 'undeclared' && /[a-z]/.test(name) && document.regionAt(start).kind === 'prose';
}
