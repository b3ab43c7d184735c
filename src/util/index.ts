export * from './collections.js';
export * from './error.js';
export * from './paths.js';
export * from './span.js';
export * from './spelling.js';
export * from './text.js';
export * from './wording.js';
export * from './yaml-text.js';
