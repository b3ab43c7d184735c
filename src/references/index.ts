export * from './bundled-files.js';
export * from './cues.js';
export * from './destination.js';
export * from './near-miss.js';
