import { ruleLine } from '../../src/kit/index.js';
import type { WiderCause } from '../../src/model/index.js';
import { quote, toKebabCase } from '../../src/util/index.js';

const KEEP = `If that is the house rule and your harnesses allow it, put ${ruleLine('name-matches-directory', 'off')} in the config`;
/** A few names that differ from their folders' are slips. This many show that they are not meant to agree. */
const LEAST_WITH_NO_PATTERN = 8;

/** The conventions that would make this name of this folder's, the most exact first. */
export function houseRules(name: string, folder: string): WiderCause[] {
  const rule = (key: string, message: string, least?: number): WiderCause => ({
    key,
    least,
    message,
    help: `${KEEP}; if not, make each name and its folder agree`,
  });
  const [tidyName, tidyFolder] = [toKebabCase(name), toKebabCase(folder)];
  const [added, dropped] = [affixOf(name, folder), affixOf(folder, name)];
  // Numbers that put folders in order are one convention, whatever they are.
  const [more, less] = [added, dropped].map((affix) => affix?.replace(/\d+/g, 'N'));
  return [
    rule(
      `folder:${folder}`,
      `Skills of different names are each in a folder called ${quote(folder)}`,
    ),
    ...(tidyName === tidyFolder
      ? [rule('spelling', "Names differ from their folders' in case or punctuation")]
      : []),
    ...(more
      ? [rule(`adds:${more}`, `Names are their folders' in the form ${quote(more)}`, 2)]
      : []),
    ...(less ? [rule(`drops:${less}`, `Folders are named in the form ${quote(less)}`, 2)] : []),
    ...(affixOf(tidyName, tidyFolder) ? [rule('longer', "Names add words to their folders'")] : []),
    ...(affixOf(tidyFolder, tidyName)
      ? [rule('shorter', "Names leave out words of their folders'")]
      : []),
    rule('free', "Names are chosen without regard to their folders'", LEAST_WITH_NO_PATTERN),
  ];
}

/** `acme-*` for `acme-pdf` and `pdf`. Only whole words count. */
function affixOf(long: string, short: string): string | undefined {
  const start = short === '' || long === short ? -1 : long.lastIndexOf(short);
  if (start < 0) return undefined;
  const form = `${long.slice(0, start)}*${long.slice(start + short.length)}`;
  return /[\p{L}\p{N}]\*|\*[\p{L}\p{N}]/u.test(form) ? undefined : form;
}
