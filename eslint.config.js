import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** Data flows down this list, so a layer may import only those above it. */
const LAYERS = [
  'kit',
  'files',
  'data',
  'markdown',
  'profiles',
  'catalog',
  'config',
  'workspace',
  'lint',
  'author',
  'report',
  'app',
  'cli',
];
/** The layers that may touch the machine. The others are pure. */
const WITH_IO = ['files', 'app', 'cli'];

const restrict = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

const layerRules = LAYERS.map((layer, index) => ({
  files: [`src/${layer}/**`],
  rules: restrict(
    ...LAYERS.slice(index + 1).map((later) => ({
      regex: `^(\\.\\./)+${later}/`,
      message: `src/${layer} comes before src/${later}.`,
    })),
    ...(layer === 'app'
      ? []
      : [{ regex: '^(\\.\\./)+rules/', message: 'Only src/app lists the rules.' }]),
    ...(WITH_IO.includes(layer)
      ? []
      : [
          {
            regex: '^(node:)?(fs|child_process)\\b',
            message: 'Read through a FileTree, and return edits.',
          },
        ]),
    {
      regex: '/profiles/(?!index\\.js|profile\\.js)',
      message: 'No code outside src/profiles asks which profile it is.',
    },
  ),
}));

export default defineConfig(
  { ignores: ['dist', 'coverage'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts', 'rules/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-meaningless-void-operator': 'off',
      // Limits are stated in code points, which is what spreading a string gives.
      '@typescript-eslint/no-misused-spread': ['error', { allow: ['string'] }],
    },
  },
  layerRules,
  {
    files: ['rules/*.ts'],
    ignores: ['rules/index.ts'],
    rules: restrict({
      regex: '^(?!\\.\\./src/kit/index\\.js$)',
      message: 'A rule imports only the kit.',
    }),
  },
);
