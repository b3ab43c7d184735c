// The files that `skills init` writes.
import { CONFIG_NAME } from '../../config/config.js';
import type { FileTree } from '../../files/tree.js';
import { defaultProfile } from '../../profiles/index.js';
import { jsonText } from '../../report/text.js';
import { count, listOf, quote, yamlQuoted } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { ignoreOffers } from './ignores.js';
import type { ToolSource } from './tool-source.js';

export interface InitFile {
  readonly path: string;
  readonly text: string;
  /** What to know, or to do next, once it is written. */
  readonly advice: readonly string[];
  /** What to add by hand to a file that is already there, unless `marker` shows that it has it. */
  readonly addition?: { readonly text: string; readonly marker: string };
}

const INSTALLED = 'node_modules/skillsrc';
/** Left as a comment, since no names of stages suit both pre-commit 3.0 and 4. */
const STAGES = `        # If you also install other kinds of hook, add this (it needs pre-commit 3.2):
        # stages: [pre-commit, pre-merge-commit, manual]
`;
const GIVE_SOURCE = 'delete the file and run this again with `--from URL#TAG`';

export function configFile(workspace: OpenWorkspace): InitFile {
  const { skills, reader, config } = workspace;
  const offers = ignoreOffers(workspace);
  const ignores = offers.map(
    ({ glob, skills: inside }) => `  // ${jsonText(glob)}, // ${count(inside, 'skill')}`,
  );
  const profiles = [
    ...new Set([...config.profiles, ...skills.map(({ harness }) => harness.id)]),
  ].sort();
  // `profiles` applies to every skill, so it is written only where that is already so.
  const isShared =
    (config.profiles.length > 0 || profiles.some((id) => id !== defaultProfile.id)) &&
    skills.every(({ views }) =>
      profiles.every((id) => views.some(({ harness }) => harness.id === id)),
    );
  const schema = `${INSTALLED}/dist/schema.json`;
  const lines = [
    ...(reader.tree.kind(schema) ? [`"$schema": "./${schema}"`] : []),
    ...(isShared ? [`"profiles": [${profiles.map((id) => `"${id}"`).join(', ')}]`] : []),
    ...(offers.length > 0 ? [['"ignore": [', ...ignores, ']'].join('\n  ')] : []),
    '"rules": {}',
  ];
  const detected = `Found skills for ${listOf(profiles, profiles.length)}`;
  return {
    path: CONFIG_NAME,
    text: `{\n  ${lines.join(',\n  ')}\n}\n`,
    advice: [
      skills.length === 0
        ? 'There is no skill yet: `skills new NAME` makes one.'
        : `${detected}${isShared ? '. With `profiles`, every new skill must load there too' : ''}.`,
      ...offers.map(
        ({ glob, looks }) =>
          `${quote(glob)} looks ${looks}: to skip it, remove the \`//\` before it in the config.`,
      ),
    ],
  };
}

export function hookFile({ repository, isDependency }: ToolSource): InitFile {
  const entry = repository
    ? `  - repo: ${yamlQuoted(repository.url)}
    rev: ${yamlQuoted(repository.rev)}
    hooks:
      - id: skills-lint
${STAGES}`
    : `  - repo: local
    hooks:
      - id: skills-lint
        name: skills lint
        entry: ${isDependency ? `node ${INSTALLED}/bin/skills.js` : 'skillsrc'} lint --pre-commit
        language: system
        pass_filenames: false
        always_run: true
${STAGES}`;
  return {
    path: '.pre-commit-config.yaml',
    text: `repos:\n${entry}`,
    addition: { text: entry, marker: 'skills-lint' },
    advice: [
      'Run `pre-commit install` in each clone to turn it on.',
      ...(repository || isDependency
        ? []
        : [
            `It runs \`skillsrc\` from the PATH, so everyone who commits needs that installed. To have pre-commit fetch it, ${GIVE_SOURCE}.`,
          ]),
    ],
  };
}

export function workflowFile(tree: FileTree, source: ToolSource): InitFile {
  const { steps, advice = [] } = stepsFor(tree, source);
  return {
    path: '.github/workflows/skills.yml',
    text: `name: Skills
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  skills:
    runs-on: ubuntu-latest
    steps:
${['uses: actions/checkout@v5', ...steps].map((step) => `      - ${step}\n`).join('')}`,
    advice: [...advice, "Make `skills` a required check in the branch's rules to enforce it."],
  };
}

function stepsFor(
  tree: FileTree,
  { repository, isDependency }: ToolSource,
): { steps: string[]; advice?: string[] } {
  if (repository?.github) return { steps: [`uses: ${repository.github}@${repository.rev}`] };

  // GitHub fetches actions only from itself. Under node_modules, the copy's own skills are not linted.
  const local = `uses: ./${INSTALLED}`;
  if (!repository)
    return {
      steps: [`run: ${installCommand(tree)}`, local],
      advice: isDependency
        ? []
        : [`It needs skillsrc in package.json. Run \`npm install -D git+URL\`, or ${GIVE_SOURCE}.`],
    };
  const { url, rev } = repository;
  const clone = [`git clone '${url}' ${INSTALLED}`, `git -C ${INSTALLED} checkout ${rev}`];
  return {
    steps: [['run: |', ...clone].join('\n          '), local],
    advice: [`The runner must be able to clone ${url}.`],
  };
}

function installCommand(tree: FileTree): string {
  if (tree.kind('pnpm-lock.yaml')) return 'corepack pnpm install --frozen-lockfile';
  if (tree.kind('yarn.lock')) return 'corepack yarn install';
  return tree.kind('package-lock.json') ? 'npm ci' : 'npm install';
}
