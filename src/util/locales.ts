/** Codes and names that people give a language's folder. Codes that mostly mean something else, such as `ts` and `ml`, are left out. */
const LANGUAGES = new Set(
  `ar az bg bn ca cs da de el en es et fa fi fil fr he hi hr hu hy id it ja ka kk km ko lt lv mn mr
  nb nl no pl pt ro ru sk sl sq sr sv sw ta te th tl tr uk ur uz vi zh br cn jp kr tw ua vn
  arabic chinese english french german hindi italian japanese korean portuguese russian spanish
  turkish vietnamese 中文 简体中文 繁體中文 日本語 한국어`.split(/\s+/),
);
/** A language, then perhaps a script and a region: `zh`, `pt_BR`, `zh-Hant-TW`, `es-419`. */
const LOCALE = /^(\p{L}+)(?:[-_](?:hans|hant|latn|cyrl))?(?:[-_](?:[a-z]{2}|\d{3}))?$/u;

/** `pt` for `pt_BR`. */
export function languageOf(name: string): string | undefined {
  const language = LOCALE.exec(name.toLowerCase())?.[1] ?? '';
  return LANGUAGES.has(language) ? language : undefined;
}

/** `pdf` for `pdf-zh` and `pdf-zh-cn`, and nothing for `zh`. */
export function withoutLocale(name: string): string {
  if (languageOf(name)) return '';
  const words = name.split('-');
  const end = words.findIndex((_, index) => index > 0 && languageOf(words.slice(index).join('-')));
  return end < 0 ? name : words.slice(0, end).join('-');
}
