import type { Problem } from '../../src/kit/index.js';
import type { Skill } from '../../src/model/index.js';
import { nearest, quote, type Span } from '../../src/util/index.js';

export function unknownSkill(
  at: Span,
  name: string,
  message: string,
  visible: readonly Skill[],
): Problem {
  const guess = nearest(
    name,
    visible.map((skill) => skill.name),
  );
  return {
    at,
    message,
    subject: name,
    cause: name,
    related: [name],
    help:
      guess && guess !== name
        ? `Change it to ${quote(guess)}`
        : 'Add the skill, or remove the reference',
  };
}
