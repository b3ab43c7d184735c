import type { Document, Placeholder, Skill } from '../model/index.js';

/** In code, or in capitals, an undeclared name is more likely a shell variable. */
export function isUndeclaredArgument(
  { kind, name, start }: Placeholder,
  document: Document,
): boolean {
  return kind === 'undeclared' && /[a-z]/.test(name) && document.regionAt(start).kind === 'prose';
}

const liveByMap = new WeakMap<Skill, readonly Placeholder[]>();

/** What any harness that loads the skill would replace or run in its Map. */
export function livePlaceholders(skill: Skill): readonly Placeholder[] {
  const { map, views } = skill;
  const live =
    liveByMap.get(skill) ??
    views.flatMap((view) => view.placeholders(map)).filter((each) => isLive(each, map));
  liveByMap.set(skill, live);
  return live;
}

function isLive(placeholder: Placeholder, map: Document): boolean {
  const { kind, name } = placeholder;
  // Ten or more arguments are never given, so `$25` is a price.
  if (kind === 'position') return Number(name) < 10;
  if (kind === 'undeclared') return isUndeclaredArgument(placeholder, map);
  return kind !== 'inert';
}
