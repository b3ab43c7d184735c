export * from './arguments.js';
export * from './consequence.js';
export * from './messages.js';
export * from './options.js';
export * from './rule.js';
export * from './samples.js';
export * from './scalars.js';
export * from './sections.js';
