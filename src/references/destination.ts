/** A path as a Markdown link destination. */
export function linkDestination(path: string): string {
  return path.replace(
    /[ ()<>%#?]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}
