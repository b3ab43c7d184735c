import { expect, onTestFinished, test, vi } from 'vitest';
import { openRegistry, type RegistryOptions } from '../../src/index.js';
import { type Files, findings, type Options } from '../support/memory.js';
import { repository } from '../support/repository.js';

export { config, map } from '../support/memory.js';

/** A Map with no `name`: the description is on line 2, and the body starts on line 4. */
export const bare = (description: string, body = 'Do it.') =>
  `---\ndescription: ${description}\n---\n${body}\n`;

export const crlf = (text: string) => text.replaceAll('\n', '\r\n');
export const lines = (count: number) => 'Step.\n'.repeat(count).trimEnd();
export const without = (files: Files, ...paths: string[]) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));

/** A test that the errors and warnings, as "severity rule file:line", are exactly these. */
export function lints(
  title: string,
  files: Files,
  expected: string[],
  { says, ...options }: Options & { says?: RegExp } = {},
) {
  test(title, () => {
    const found = findings(files, options).filter(({ severity }) => severity !== 'info');
    expect(
      found.map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`),
    ).toEqual(expected);
    if (says)
      expect(found.map(({ message, help }) => `${message} ${help}`).join('\n')).toMatch(says);
  });
}

/** The `info` findings of one rule. */
export const notes = (files: Files, id: string) =>
  findings(files)
    .filter(({ rule }) => rule === id)
    .map(({ file, message, help }) => `${file}: ${message}. ${help}`);

const MOVING_VARIABLES = [
  'CLAUDE_CONFIG_DIR',
  'CLAUDE_CODE_PLUGIN_CACHE_DIR',
  'CODEX_HOME',
  'COPILOT_HOME',
  'GEMINI_CLI_HOME',
  'OPENCODE_CONFIG_DIR',
  'VISVOAI_HOME',
  'XDG_CONFIG_HOME',
];

/** A registry over a real folder. Paths that start with `~/` go into a throwaway home. */
export function registry(
  files: Files,
  options: RegistryOptions = {},
  variables: Record<string, string> = {},
) {
  const repo = repository(files);
  vi.stubEnv('HOME', repo.env.HOME);
  vi.stubEnv('USERPROFILE', repo.env.HOME);
  for (const name of MOVING_VARIABLES)
    vi.stubEnv(name, variables[name] && repo.at(variables[name]));
  onTestFinished(() => void vi.unstubAllEnvs());
  return openRegistry({ cwd: repo.dir, ...options });
}

export const names = (...args: Parameters<typeof registry>) =>
  registry(...args)
    .list()
    .map(({ name }) => name);
