import path from 'node:path';

export const TOP = path.resolve(import.meta.dirname, '..');

export const BUNDLE_OPTIONS = {
  absWorkingDir: TOP,
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
  // Some bundled packages are CommonJS, and require Node's own modules.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
};

/** What the source loads with `requireLibrary`, what precompiled validators require, and what one command needs. */
export const LOADED_ON_DEMAND = [
  'ajv',
  'ajv/dist/runtime/equal',
  'ajv/dist/runtime/ucs2length',
  'fflate',
  'vscode-languageserver/node',
  'gpt-tokenizer/encodingParams/constants',
];
