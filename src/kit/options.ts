// Schemas that rules' options share.

/** A limit. Zero means none. */
export function limitOption(description: string): object {
  return { type: 'integer', minimum: 0, description };
}

export function textOption(description: string): object {
  return { type: 'string', description };
}

export function textsOption(description: string): object {
  return { type: 'array', items: { type: 'string' }, description };
}

export function patternOption(description: string): object {
  return { type: 'string', format: 'regex', description };
}
