import {
  type Audience,
  isSameName,
  type Member,
  type Skill,
  type Workspace,
} from '../model/index.js';
import { profileOf, type ProjectReader } from '../profiles/profile.js';
import { type Display, listOf, quote, SkillsError, withUnixLines } from '../util/index.js';
import { listed } from './inventory.js';
import { chooseAudiences, findMember, membersOf } from './lookup.js';
import type { Registry } from './registry-types.js';
import { renderCatalog } from './render.js';
import { readResource } from './resource.js';

/** The part of a project that a registry serves. */
export interface RegistryScope {
  readonly workspace: Workspace & { readonly reader: ProjectReader };
  /** The audiences that it serves: the one that was asked for, or else every root, plugin and stage. */
  readonly audiences: readonly Audience[];
  /** The audiences that a catalog could be meant for. */
  readonly choices: readonly Audience[];
  readonly isSelected: (skill: Skill) => boolean;
  readonly display: Display;
}

export function registryOf(scope: RegistryScope): Registry {
  const { workspace, audiences, choices, display } = scope;
  const isShown = ({ skill }: Member): boolean => !skill || scope.isSelected(skill);
  const only = (among: readonly Audience[]): Audience => {
    const [first, ...others] = among;
    if (first && others.length === 0) return first;
    const names = choices.map(({ name }) => quote(name));
    throw new SkillsError(
      `There are several audiences. Choose one with --for: ${listOf(names, 12, 'or')}.`,
    );
  };

  return {
    list: ({ category } = {}) =>
      membersOf(audiences)
        .filter(isShown)
        .map((member) => listed(member, workspace.reader, display))
        .filter((skill) => category === undefined || skill.category === category),
    catalog({ skills, prompt } = {}) {
      // With `skills` the caller makes a persona, so the config's personas are no candidates.
      const audience = only(skills ? audiences : choices);
      const chosen = skills?.map((name) => findMember(name, [audience]));
      const members = audience.members.filter(
        (member) => isShown(member) && (chosen?.includes(member) ?? true),
      );
      const { format } = profileOf(audience).catalog;
      const { text } = renderCatalog(format, members, workspace.measures);
      const opening = prompt === true ? promptOf(audience) : prompt;
      return [opening, text].filter(Boolean).join('\n\n');
    },
    load(name, { args = [], named = {} } = {}) {
      const skill = loadable(name, scope);
      return profileOf(skill).invocation.invoke(skill, { args, named });
    },
    resource: (name, file) => readResource(loadable(name, scope), file, workspace),
    expand(message) {
      const { harness, members } = only(audiences);
      const find = (name: string): Skill | undefined =>
        members.find(({ listing }) => isSameName(harness, listing.name, name))?.skill;
      return profileOf({ harness }).invocation.expand?.(message, find) ?? message;
    },
  };
}

function promptOf({ kind, brief, harness }: Audience): string {
  if (!brief) return '';
  const ofStage = kind === 'stage' ? profileOf({ harness }).pipeline?.prompt(brief) : undefined;
  return withUnixLines(ofStage ?? brief.text).trim();
}

function loadable(name: string, { workspace, audiences, display }: RegistryScope): Skill {
  // Where skills are loaded by a call, a persona's list limits only its catalog.
  const reach = audiences.flatMap((audience) =>
    audience.kind === 'persona' && audience.harness.loadCall
      ? chooseAudiences(workspace, undefined, display).filter(
          ({ kind, harness }) => kind === 'root' && harness.id === audience.harness.id,
        )
      : audience,
  );
  const skill = findMember(name, reach).source;
  if (!skill)
    throw new SkillsError(
      `${quote(name)} is built into its harness, so its text is not in this project.`,
    );
  const { trust = 'trusted' } = profileOf(skill).catalog.details?.(skill, workspace.reader) ?? {};
  if (trust !== 'trusted')
    throw new SkillsError(
      `${skill.harness.id} does not load ${quote(name)} until you approve it there: it is ${trust}. Leave out --user to read it.`,
    );
  return skill;
}
