// Agent Plugins 1.0: a `plugin.json` at a plugin's top, and skills directly in its `skills/`.
import type { Refusal } from '../model/index.js';
import type { JsonFile } from '../parse/json-file.js';
import {
  ancestors,
  childPath,
  dirName,
  isWithin,
  quote,
  recordOf,
  wholeFile,
} from '../util/index.js';
import { type Fault, rootOfFaults, schemaFaults } from './parts/manifests.js';
import { skips } from './parts/refusals.js';
import { keysHolding, mappingWith, TEXT, TEXTS } from './parts/schemas.js';
import type { ProjectReader, RootSpec } from './profile.js';

/** A client must reject a plugin whose manifest breaks this. It only reports an unknown key. */
export const AGENT_PLUGIN = mappingWith(['name'], {
  name: {
    ...TEXT,
    pattern: String.raw`^(?!.*(?:--|\.\.))[a-z0-9](?:[a-z0-9.-]{0,62}[a-z0-9])?$`,
    title: 'at most 64 of a to z, digits, and single inner `-` or `.`',
  },
  author: {
    ...mappingWith([], { name: TEXT, email: TEXT, url: TEXT }),
    additionalProperties: false,
  },
  keywords: TEXTS,
  ...keysHolding(TEXT, 'version description homepage repository license'),
});

/** Many programs have a `plugin.json`, so only its `$schema` shows that it is meant as this one. */
export function agentPluginIn(dir: string, reader: ProjectReader): JsonFile | undefined {
  const path = childPath(dir, 'plugin.json');
  const isMeant = /"\$schema"\s*:\s*"https:\/\/agent-plugins\.org\/schemas\//;
  return isMeant.test(reader.readText(path).text) ? reader.json(path) : undefined;
}

/** A manifest in a hidden folder, such as `.claude-plugin`, is some harness's own. */
export function agentPluginRoots(reader: ProjectReader): RootSpec[] {
  return reader.named('plugin.json').flatMap((path) => {
    const dir = dirName(path);
    const json = /(?:^|\/)\.[\w-]+(?:\/plugin)?$/.test(dir)
      ? undefined
      : agentPluginIn(dir, reader);
    if (!json) return [];
    const refusals = skippedSkills(dir, reader);
    return rootOfFaults({ path, refusals }, manifestFaults(json, dir, reader));
  });
}

function manifestFaults(json: JsonFile, dir: string, { tree }: ProjectReader): Fault[] {
  const faults = schemaFaults(json, AGENT_PLUGIN, 'a client of Agent Plugins rejects the plugin');
  const folder = childPath(dir, 'skills');
  if (tree.kind(folder) === 'file') {
    const message = `${quote(folder)} is a file, and a client of Agent Plugins needs a folder there`;
    faults.push({ at: wholeFile(json.file.path), message, help: 'Make it a folder of skills' });
  }
  if ('skills' in recordOf(json.value)) {
    const message =
      'Agent Plugins has no `skills` key: a client reads only the folders directly in `skills/`';
    const help = 'Keep the skills there, and remove the key';
    faults.push({ at: json.locate(['skills']), message, help, doubtful: true });
  }
  return faults;
}

function skippedSkills(dir: string, reader: ProjectReader): Refusal[] {
  const { tree } = reader;
  const root = childPath(dir, 'skills');
  const isInSkill = (map: string): boolean =>
    ancestors(dirName(map)).some(
      (above) => isWithin(root, above) && above !== root && tree.kind(`${above}/SKILL.md`),
    );
  const nested = reader
    .named('SKILL.md')
    .filter((map) => isWithin(root, map) && dirName(dirName(map)) !== root && !isInSkill(map))
    .map((map) => {
      const message = `A client of Agent Plugins reads only the folders directly in ${quote(root)}`;
      return { ...skips(map, message, 'Move the skill there'), subject: 'depth' };
    });
  const message = 'A link leads out of the plugin, so a client of Agent Plugins skips the skill';
  const linkedOut = tree
    .pathsIn(root)
    .filter((path) => !isWithin(dir, tree.resolve(`${path}/SKILL.md`)?.real ?? dir))
    .map((path) => skips(path, message, 'Copy the folder in'));
  return [...nested, ...linkedOut];
}
