import { defineRule, sampleMap } from '../src/kit/index.js';
import { replace, type Skill, type Workspace } from '../src/model/index.js';
import {
  type FolderKind,
  isExample,
  isHistoryFile,
  isInstruction,
  variableFor,
} from '../src/references/index.js';
import { isWithin, joinPath, memoize, quote } from '../src/util/index.js';

/** `$SKILL_DIR`, `${CLAUDE_SKILL_ROOT}`, `$BASE_DIR`: a brace, the name, and the path after it. */
const FOLDER_VARIABLE =
  /(?<!\\)\$(\{)?((?:[a-z]+_){0,2}(?:skill_?(?:base(?:_?dir)?|dir(?:ectory)?|path|root|home|folder)|plugin_(?:root|dir|path)|base_?dir))\b(?![:=-])\}?(?="?(\/[\w./-]*[\w/])|)/gi;
const MAY_HOLD_ONE = /\$\{?\w{0,40}(?:skill|plugin|base)/i;
const HELP =
  "Give the path from the skill's own folder, or say in `SKILL.md` what the variable stands for";

const runs = (name: string): Record<string, string> => ({
  '.claude/skills/pdf/fill.py': '',
  '.claude/skills/pdf/SKILL.md': sampleMap('pdf', { body: `Run \`python \${${name}}/fill.py\`.` }),
});

export default defineRule({
  id: 'variable-unknown',
  severity: 'warning',
  fix: 'safe',
  docs: {
    summary: "A variable for the skill's folder is set by its harness, or by the skill.",
    why: 'A shell reads an unset variable as nothing, so the path starts at `/`. A blank that the agent is plainly to fill in, such as `<skill-dir>`, is fine.',
    fixes: '`--fix` writes the variable that the harness sets.',
    bad: runs('CLAUDE_SKILL_ROOT'),
    good: runs('CLAUDE_SKILL_DIR'),
  },
  check({ skill, workspace, report }) {
    // The answer depends on all of a skill's harnesses, so one view speaks for them.
    if (skill !== skill.views[0]) return;
    const isDefined = memoize((name: string) => definesVariable(name, skill, workspace));
    for (const document of skill.documents.filter(({ text }) => MAY_HOLD_ONE.test(text))) {
      for (const use of document.find(FOLDER_VARIABLE)) {
        const [brace, name = '', rest] = use.groups;
        const kind = /plugin/i.test(name) ? 'plugin' : 'skill';
        const isOwnFolder =
          rest === undefined
            ? /skill/i.test(name) && /\bcd "?$/.test(use.context.before)
            : leadsToFile(kind, rest.slice(1), skill, workspace);
        if (!isOwnFolder || maySet(name, Boolean(brace), skill, workspace) || isDefined(name))
          continue;
        if (isHistoryFile(document.path) || !isInstruction(document, skill) || isExample(use))
          continue;
        // Variables are filled in only in `SKILL.md`.
        const right = document === skill.map ? variableFor(kind, skill) : undefined;
        report({
          at: use,
          subject: name,
          cause: name,
          message: `Nothing sets ${quote(use.text)}, so a shell reads it as empty`,
          help: right ? `Write ${quote(right)}` : HELP,
          edits: right ? [replace(use, right)] : [],
        });
      }
    }
  },
});

/** A path that leads nowhere has another finding, or is not about this skill. */
function leadsToFile(kind: FolderKind, rest: string, skill: Skill, { files }: Workspace): boolean {
  const home = skill.root.plugin?.dir ?? skill.dir;
  const path = joinPath(kind === 'plugin' ? home : skill.dir, rest);
  return isWithin(home, path) && files.kind(path) !== undefined;
}

function maySet(name: string, hasBraces: boolean, { views }: Skill, workspace: Workspace): boolean {
  const setBy = ({ variables }: Skill['harness']): boolean =>
    Object.values(variables ?? {}).includes(name);
  // `argument-placeholder` reports a variable that the harness knows and does not fill in here.
  if (views.some(({ harness }) => setBy(harness))) return hasBraces;
  if (views.every(({ root }) => root.conventional || root.plugin)) return false;
  // A skill in no harness's root may be meant for any harness, even one that has no profile here.
  if (workspace.harnesses.some(setBy)) return hasBraces;
  const maker = /^([a-z]+_)\w*(?:skill|plugin|base)/i.exec(name)?.[1] ?? '';
  const known = workspace.harnesses.flatMap(({ variables }) => variables?.skill ?? []);
  return !/^skill/i.test(maker) && !known.some((each) => each.startsWith(maker));
}

/** Whether the skill, the one around it or a guide assigns a variable, gives it a default, or explains it. */
function definesVariable(name: string, skill: Skill, workspace: Workspace): boolean {
  const definition = new RegExp(
    String.raw`(?<![\w$]|\$\{)${name}\b|\$\{${name}:?[-=?]|(?<!\bcd |")\$\{?${name}\b(?!\}?"?[/\\])`,
  );
  const parent = skill.parentDir === undefined ? undefined : workspace.skillAt(skill.parentDir);
  return [...skill.documents, ...(parent?.documents ?? []), ...workspace.guides].some(({ text }) =>
    definition.test(text),
  );
}
