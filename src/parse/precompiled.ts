import type { ValidateFunction } from 'ajv';

/**
 * Validators for the built-in schemas, by their JSON text. The build fills this in with code that
 * ajv generates, so that a default run need not load the compiler.
 */
export const precompiled: ReadonlyMap<string, () => ValidateFunction> = new Map();
