import { unreleasedPlugins } from '../src/analysis/index.js';
import { defineRule, likewise, type Problem, sampleMap } from '../src/kit/index.js';
import type { Listing, ManifestTable, Root, Skill } from '../src/model/index.js';
import { quote } from '../src/util/index.js';

const budgets = {
  descriptionBudget: 220,
  routerByteBudget: 12,
  payloadBudget: 80_000,
  claudeSymlinkRequired: false,
};
const example = (description: string): Record<string, string> => ({
  '.agents/skills/skills.manifest.json': `${JSON.stringify({ schemaVersion: 1, sourceOfTruth: 'frontmatter', defaults: budgets, skills: { ship: { name: 'ship', description } } }, null, 2)}\n`,
  '.agents/skills/ship/SKILL.md': sampleMap('ship', { description: 'Use when shipping.' }),
});

export default defineRule({
  id: 'manifest-drift',
  severity: 'error',
  scope: 'workspace',
  optIn: true,
  fix: 'safe',
  docs: {
    summary: 'A manifest is valid, and agrees with the folders and their frontmatter.',
    why: "Tools trust `skills.manifest.json` and a plugin's manifests, and agents trust the frontmatter. With `--base`, a plugin whose skills changed and whose version did not is a note.",
    fixes: '`--fix` adds, updates and removes rows.',
    bad: example('Use when releasing.'),
    good: example('Use when shipping.'),
  },
  check({ workspace, report }) {
    for (const { root, name, version } of unreleasedPlugins(workspace))
      report({
        at: version,
        harness: root.harness,
        severity: 'info',
        message: `The skills of ${quote(name)} changed, but its version is still ${quote(version.value)}, so installed copies will not be updated`,
        help: 'Raise the version when the change is to be released',
        related: root.skills.map(({ path }) => path),
      });
    for (const root of workspace.roots) {
      const { manifest, harness, skills } = root;
      for (const { doubtful, help = 'Correct the manifest', ...fault } of manifest?.faults ?? [])
        report({
          ...fault,
          harness,
          help,
          ...(doubtful && { severity: 'warning' }),
          // Faults of one kind differ only in the values that their messages quote.
          widerCauses: [likewise(fault.message.replace(/`[^`]*`/g, ''), help)],
          related: [...skills.map(({ path }) => path), ...(fault.path ? [fault.path] : [])],
        });
      if (!manifest?.table) continue;

      const drifts = driftsOf(root, manifest.table);
      const fixable = drifts.filter(({ canFix }) => canFix);
      const rows = new Map(fixable.map(({ key, row }) => [key, row]));
      // One edit serves all of them, since the rows that it adds or removes touch each other.
      const fix = {
        edits: rows.size > 0 ? [manifest.table.update(rows)] : [],
        causeHelp: 'Run `skills lint --fix` to copy what the frontmatter says',
        foldsByHelp: true,
      };
      for (const { at, message, help, related, canFix } of drifts)
        report({ at, message, help, related, harness, ...(canFix && fix) });
    }
  },
});

interface Drift extends Problem {
  readonly key: string;
  /** What the row should be. Absent if it should go. */
  readonly row?: Listing;
  readonly canFix: boolean;
}

function driftsOf({ skills }: Root, table: ManifestTable): Drift[] {
  const orphans = table.rows
    .filter(({ key }) => !skills.some(({ dirName }) => dirName === key.value))
    .map(({ key }) => ({
      at: key,
      key: key.value,
      canFix: true,
      message: `Row ${quote(key.value)} has no folder with a \`SKILL.md\``,
      help: 'Remove the row, or add the skill',
      related: [key.value],
    }));
  return [...skills.flatMap((skill) => driftOf(skill, table) ?? []), ...orphans];
}

function driftOf(skill: Skill, table: ManifestTable): Drift | undefined {
  const { dirName: key, path, frontmatter, refusal } = skill;
  if (refusal) return undefined;
  const row = declaredRow(skill);
  const shared = { key, row, canFix: row !== undefined, related: [path] };
  const listed = table.rows.find((each) => each.key.value === key);
  const help = `Copy the name and description from ${quote(path)}`;
  if (!listed) return { ...shared, at: table.at, message: `Skill ${quote(key)} has no row`, help };
  const differing = (['name', 'description'] as const).find((field) => {
    // A row that repeats the frontmatter's wrong name only echoes that finding.
    const [value, declared] = [listed[field]?.value, frontmatter.string(field)?.value];
    return row && value !== undefined && value !== declared && !table.agrees(value, row[field]);
  });
  if (!differing) return undefined;
  const message = `The ${differing} in row ${quote(key)} differs from the frontmatter's`;
  return { ...shared, at: listed[differing] ?? listed.key, message, help };
}

/** Frontmatter that is broken, misread or misnamed has its own finding, and is not to be copied. */
function declaredRow({ frontmatter, map, dirName }: Skill): Listing | undefined {
  const description = frontmatter.string('description')?.value;
  const yaml = (map.frontmatter.repaired ?? map.frontmatter).field('description');
  const isMisread =
    yaml !== undefined &&
    (yaml.style === 'plain' ? yaml.source.includes('\n') : yaml.value !== description);
  return description && !isMisread ? { name: dirName, description } : undefined;
}
