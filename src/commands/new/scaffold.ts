// The files of a skill that is made without a template, and what any new Map must hold.
import { entryLines, SCAFFOLD_MARKER } from '../../kit/index.js';
import type { Edit, Skill } from '../../model/index.js';
import type { Schema } from '../../parse/schema.js';
import { defaultProfile } from '../../profiles/index.js';
import { type NewSkill, profileOf, type Scaffold } from '../../profiles/profile.js';
import { childPath, recordOf, relativePath, uniqueBy, yamlScalar } from '../../util/index.js';

const FIRST_ATLAS_FILE = 'guide.md';

/** A skill to be written, and what its harnesses and its team ask of it. */
export interface Blueprint extends NewSkill {
  readonly map: string;
  readonly dir: string;
  readonly description: string;
  /** The Map is to be the only file. */
  readonly flat?: boolean;
  /** How each harness will see it. */
  readonly views: readonly Skill[];
  readonly teamSchemas: readonly Schema[];
  /** Writes a description as a frontmatter value. */
  readonly quoteDescription: (text: string) => string;
}

export function scaffoldFiles(blueprint: Blueprint): Edit[] {
  const { map, dir, title, flat, views } = blueprint;
  const scaffolds = scaffoldsOf(blueprint);
  // Where the skill's harnesses disagree, use the specification's layout, which all of them read.
  const agreed = <T>(choice: (scaffold: Scaffold) => T): T =>
    choice((new Set(scaffolds.map(choice)).size === 1 && scaffolds[0]) || defaultProfile.scaffold);
  const hasAtlas = !flat && scaffolds.every((each) => each.atlasFile(FIRST_ATLAS_FILE));
  const atlas = hasAtlas ? agreed((each) => each.atlasFile(FIRST_ATLAS_FILE)) : undefined;
  const fromBase = relativePath(views[0]?.root.base ?? '', dir);
  const pointer = atlas && agreed((each) => each.pointer(atlas, fromBase));

  const paragraphs = [
    `---\n${[...entriesOf(blueprint).values()].join('\n')}\n---`,
    `# ${title}`,
    argumentsLine(blueprint),
    `${SCAFFOLD_MARKER}: list the steps that every use needs, and nothing else.`,
    pointer && `Read ${pointer} when ${SCAFFOLD_MARKER}: name the case that needs it.`,
  ];
  const guide = `# ${title}: guide\n\n${SCAFFOLD_MARKER}: put here what only some uses need, such as tables, examples and rare cases.\n`;
  return [
    { kind: 'create', file: map, content: `${paragraphs.filter(Boolean).join('\n\n')}\n` },
    ...(atlas ? [{ kind: 'create', file: childPath(dir, atlas), content: guide } as const] : []),
  ];
}

/** The frontmatter lines that the harnesses and the team's schema require, by key. */
export function entriesOf(blueprint: Blueprint): Map<string, string> {
  const keyOf = (entry: string): string => entry.slice(0, entry.indexOf(':'));
  const entries = [
    `name: ${yamlScalar(blueprint.name)}`,
    `description: ${blueprint.quoteDescription(blueprint.description)}`,
    ...scaffoldsOf(blueprint).flatMap((scaffold) => scaffold.fields?.(blueprint) ?? []),
    ...blueprint.teamSchemas.flatMap(requiredEntries),
  ];
  return new Map(uniqueBy(entries, keyOf).map((entry) => [keyOf(entry), entry]));
}

/** The line that uses the arguments. Where no harness fills them in, it asks the model to. */
export function argumentsLine(blueprint: Blueprint, args = blueprint.args): string {
  if (args.length === 0) return '';
  const scaffold = scaffoldsOf(blueprint).find((each) => each.argument !== undefined);
  if (scaffold)
    return `Arguments: ${args.map(({ name }) => `${name} is ${scaffold.argument?.(name) ?? ''}`).join('; ')}`;
  const inputs = args.map(({ name, help }) => `\`${name}\`${help && ` (${help})`}`);
  return `Take these from the request, or ask for them: ${inputs.join('; ')}.`;
}

/** Gives a Map's text the line ending of its source, unless a loader trips on CRLF. */
export function withLineEnding(text: string, ending: string, { views }: Blueprint): string {
  const acceptsCrlf = views.every(({ harness }) => harness.outcomes.crlf === 'tolerates');
  return acceptsCrlf ? text.replaceAll('\n', ending) : text;
}

function scaffoldsOf({ views }: Blueprint): Scaffold[] {
  return views.map((view) => profileOf(view).scaffold);
}

/** Each required key, with its `const` or `default`, or else a marker for the author to fill. */
function requiredEntries(schema: Schema): string[] {
  return [schema.required ?? []].flat().flatMap((key) => {
    if (typeof key !== 'string') return [];
    const property = recordOf(recordOf(schema.properties)[key]);
    const value = property.const ?? property.default;
    if (value !== undefined) return entryLines(key, value).join('\n');
    if (property.type === 'object')
      return [`${key}:`, ...requiredEntries(property)].join('\n').replaceAll('\n', '\n  ');
    return `${key}: ${property.type === 'array' ? `[${SCAFFOLD_MARKER}]` : SCAFFOLD_MARKER}`;
  });
}
