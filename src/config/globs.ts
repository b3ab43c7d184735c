import picomatch from 'picomatch';
import { ancestors } from '../util/index.js';

/** Matches a project path if it, or a folder above it, fits a glob. A leading `!` makes an exception. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const compile = (list: readonly string[]): ((path: string) => boolean) => {
    const patterns = list.map((glob) => glob.replace(/^!?(?:\.?\/)?|\/$/g, '')).filter(Boolean);
    const isMatch = picomatch(patterns, { dot: true, windows: false });
    return (path) => [path, ...ancestors(path)].some((each) => each !== '' && isMatch(each));
  };
  const included = compile(globs.filter((glob) => !glob.startsWith('!')));
  const excepted = compile(globs.filter((glob) => glob.startsWith('!')));
  return (path) => included(path) && !excepted(path);
}
