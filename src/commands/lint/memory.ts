import v8 from 'node:v8';

/** About where a run starts to need more than a few hundred megabytes. */
const MANY_SKILLS = 2000;

/**
 * V8 lets its heap grow to several times what is in use before it collects. In a large library
 * that is most of the peak, so there it is told to collect sooner.
 */
export function spareMemory(skills: number): void {
  if (skills >= MANY_SKILLS) v8.setFlagsFromString('--heap-growing-percent=10');
}
