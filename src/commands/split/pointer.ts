// The line that stays in the Map.
import { lookUpKind } from '../../kit/index.js';
import type { Section } from '../../model/index.js';
import { profileOf } from '../../profiles/profile.js';
import { listOf, relativePath } from '../../util/index.js';
import { type Move, subsectionsOf } from './move.js';
import type { Source } from './source.js';

/** Words that can be repeated in a sentence without becoming markup, a path or a placeholder. */
const PLAIN_TITLE = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} '’&+:,-]{0,59}$/u;
/** What decorates a title: an emoji or a number before it, a remark in brackets after it. */
const DECORATION = /^(?:\p{Extended_Pictographic}\S* |\d[\d.]*[.)] )| \([^()]*\)$/gu;
const MOST_TOPICS = 4;

/** The first whose heading matches says when the file is needed. */
const OCCASIONS: readonly (readonly [heading: RegExp, occasion: string])[] = [
  [/^\W*(?:step|phase|stage)\s*\d/i, 'When you reach this step'],
  [/\b(?:troubleshooting|debugging|common (?:issues|problems|errors))\b/i, 'When something fails'],
  [/\bexamples\b/i, 'When you need an example'],
  [/\b(?:output|report) (?:format|template|structure)\b/i, 'Before you write the result'],
  [
    /^\W*(?:\w+ )?(?:workflow|instructions|process|procedure|steps|rules|constraints|guardrails|safety|prerequisites|how to use)\W*$/i,
    'Before you start',
  ],
];

export function pointerTo({ section, file }: Move, source: Source): string {
  const { skill, map } = source;
  const target = profileOf(skill).scaffold.pointer(
    relativePath(skill.dir, file),
    relativePath(skill.root.base, skill.dir),
  );
  const topics = subsectionsOf(section, map.sections).flatMap((part) => topicOf(part) ?? []);
  const covers = topics.length > 1 ? ` It covers ${listOf(topics, MOST_TOPICS)}.` : '';
  return `${occasionFor(section, source)}, read ${target}.${covers}`;
}

function occasionFor(section: Section, { map }: Source): string {
  const { title } = section;
  const known = OCCASIONS.find(([heading]) => heading.test(title))?.[1];
  if (known) return known;
  const words = topicOf(section);
  const topic = words === undefined ? 'this topic' : `"${words}"`;
  return lookUpKind(map, section)
    ? `When you need the details of ${topic}`
    : `When the task involves ${topic}`;
}

function topicOf({ title }: Section): string | undefined {
  const words = title.slice(0, 200).replace(DECORATION, '');
  return PLAIN_TITLE.test(words) ? words : undefined;
}
