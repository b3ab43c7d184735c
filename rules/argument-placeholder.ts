import {
  count,
  defineRule,
  type Document,
  type Placeholder,
  type Problem,
  quote,
  sampleMap,
  type Skill,
  uniqueBy,
} from '../src/kit/index.js';

/** What follows the first digit of a sum of money. */
const PRICE_TAIL =
  /^(?:[.,]\d|[kKMB]\b|\/\w|\s?(?:million|billion|per|each|USD)\b|\s?[-–]\s?\$?\d|\+)/;

export default defineRule({
  id: 'argument-placeholder',
  severity: 'warning',
  optIn: true,
  docs: {
    summary: 'Arguments are used, and the harness replaces what it should and nothing else.',
    why: 'A harness replaces placeholders in the Map only, and blindly: `$1.00` becomes the second argument and `.00`.',
    bad: { '.claude/skills/bill/SKILL.md': sampleMap('bill', { body: 'Charge $1.00 a page.' }) },
    good: { '.claude/skills/bill/SKILL.md': sampleMap('bill', { body: 'Charge \\$1.00 a page.' }) },
  },
  check({ skill, report }) {
    const inMap = skill.placeholders(skill.map);
    for (const problem of [
      ...unused(skill, inMap),
      ...neverReplaced(skill, inMap),
      ...wronglyReplaced(skill.map, inMap),
    ])
      report(problem);
  },
});

function unused({ listing }: Skill, inMap: readonly Placeholder[]): Problem[] {
  const isPassed = (name: string, index: number): boolean =>
    inMap.some(
      (each) =>
        each.kind === 'all-arguments' ||
        each.name === (each.kind === 'position' ? String(index) : name),
    );
  return (listing?.args ?? [])
    .filter(({ name }, index) => !isPassed(name, index))
    .map(({ name, at }) => ({
      at,
      message: `Argument ${quote(name)} is declared, and the Map never uses it`,
      help: `Write ${quote(`$${name}`)} where its value belongs, or remove it`,
    }));
}

/** In a hook's or a server's settings, the harness does replace its variables. */
function isInSettings(document: Document, { start }: Placeholder): boolean {
  return /^(?:json[c5]?|ya?ml)$/.test(document.regionAt(start).language ?? '');
}

function neverReplaced(skill: Skill, inMap: readonly Placeholder[]): Problem[] {
  const { map, listing } = skill;
  const inProse = (document: Document, { start }: Placeholder): boolean =>
    document.regionAt(start).kind === 'prose';
  const endsInOwnFile = (document: Document, { end }: Placeholder): boolean =>
    skill.paths.some(
      ({ mention, status, anchor }) =>
        mention.file === document.path &&
        mention.start < end &&
        end < mention.end &&
        anchor &&
        status === 'found',
    );
  const problem = (at: Placeholder, where: string, help: string): Problem => ({
    at,
    message: `${quote(at.text)} is never replaced ${where}`,
    help,
  });

  const declared = new Set(listing?.args?.map(({ name }) => name));
  const inert = inMap
    .filter(
      (each) => each.kind === 'inert' && (declared.has(each.name) || map.text[each.end] === '/'),
    )
    .filter(
      (each) =>
        declared.has(each.name) ||
        // A skill about writing plugins shows their variables on purpose.
        !/\bplugins?\b/i.test(map.body) ||
        skill.files.some(({ name }) => map.text.slice(each.end, each.end + 200).includes(name)),
    )
    .map((at) =>
      problem(
        at,
        'by this harness',
        declared.has(at.name)
          ? `Write ${quote(`$${at.name.replaceAll('-', '_')}`)}, with no braces or hyphens`
          : "Give the path from the skill's own folder",
      ),
    );
  // In code, or in capitals, it is more likely a shell variable.
  const undeclared = inMap
    .filter((each) => each.kind === 'undeclared' && /[a-z]/.test(each.name) && inProse(map, each))
    .map((at) =>
      problem(at, 'unless it is supplied, as it is not declared', 'Declare it under `args:`'),
    );
  const inAtlas = skill.atlas.flatMap((page) =>
    (page.text.includes('$') ? skill.placeholders(page) : [])
      .filter((each) =>
        each.kind === 'variable'
          ? endsInOwnFile(page, each) && !isInSettings(page, each)
          : each.kind === 'argument'
            ? !page.text.includes(`${each.name}=`)
            : each.kind === 'all-arguments' && inProse(page, each),
      )
      .filter(() => skill.hops.has(page.path))
      .map((at) =>
        problem(at, 'in an Atlas file', 'Give the value in the Map, and refer to it here in words'),
      ),
  );
  return uniqueBy([...inert, ...undeclared, ...inAtlas], ({ at, message }) => at.file + message);
}

/** Ten or more arguments are never given, so `$25` is safe. */
function wronglyReplaced(map: Document, inMap: readonly Placeholder[]): Problem[] {
  const positions = new Set(
    inMap.filter(({ kind }) => kind === 'position').map(({ name }) => name),
  );
  const isPrice = ({ end }: Placeholder): boolean => PRICE_TAIL.test(map.text.slice(end, end + 12));
  const isAwkField = ({ start }: Placeholder): boolean =>
    /\bawk\b[^\n]*$/.test(map.text.slice(Math.max(0, start - 120), start));
  // A fourth argument is not meant where the third is never used.
  const skipsAhead = ({ name, start }: Placeholder): boolean =>
    Number(name) > 2 &&
    !positions.has(String(Number(name) - 1)) &&
    map.regionAt(start).kind === 'prose';
  const hazards = inMap.filter(
    (each) =>
      each.kind === 'position' &&
      /^\$\d$/.test(each.text) &&
      (isPrice(each) || isAwkField(each) || skipsAhead(each)),
  );
  const [first] = hazards;
  if (!first) return [];
  const text =
    /^\$\d(?:[.,]?\d)*[kKMB]?/.exec(map.text.slice(first.start, first.start + 20))?.[0] ??
    first.text;
  const others = hazards.length > 1 ? `, as in ${count(hazards.length - 1, 'more place')}` : '';
  return [
    {
      at: { ...first, end: first.start + text.length },
      subject: 'replaced text',
      measures: { places: hazards.length },
      message: `${text === first.text ? quote(text) : `The ${quote(first.text)} in ${quote(text)}`} is replaced by an argument when the skill is given enough of them${others}`,
      // A harness that replaces nothing would hand the backslash to awk.
      help: `Write ${quote(isAwkField(first) ? `$(${first.name})` : `\\${text}`)}`,
    },
  ];
}
