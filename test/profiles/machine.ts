// One harness on a throwaway machine, as `doctor` tells of it.
import { type Files, map } from '../support/memory.js';
import { repository } from '../support/repository.js';

export const skill = (root: string, name: string, parts?: object) => ({
  [`${root}/${name}/SKILL.md`]: map(name, parts),
});

export const json = (path: string, value: unknown) => ({ [path]: JSON.stringify(value) });

interface Row {
  name: string;
  path: string | null;
  status: string;
  reason?: string;
}

/** @param env Further variables of the environment. */
export function machine(profile: string, files: Files, env: object = {}) {
  const repo = repository(files);
  async function doctor(...args: string[]) {
    const command = ['doctor', ...args, '--profile', profile, '--format', 'json'];
    const { stdout, stderr } = await repo.run(command, { env });
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout).harnesses[0];
  }
  const rows = async (): Promise<Row[]> => (await doctor()).skills;
  const having = async (status: string) => (await rows()).filter((row) => row.status === status);
  return {
    ...repo,
    doctor,
    /** The status of each skill, by name. */
    statuses: async () => Object.fromEntries((await rows()).map((row) => [row.name, row.status])),
    names: async (status = 'listed') => (await having(status)).map(({ name }) => name).sort(),
    paths: async (status = 'listed') =>
      (await having(status)).map(({ path }) => path?.replace('../home', '~')).sort(),
  };
}
