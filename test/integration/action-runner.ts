// As much of GitHub's runner as a composite action of `run` steps needs.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { scratchFolder } from '../support/repository.js';
import { run } from './support.js';

interface Job {
  workspace: string;
  inputs?: Record<string, string>;
  /** Empty unless the event is a pull request. */
  baseRef?: string;
  event?: { name: string; payload: object };
  env?: object;
}

export function runAction(actionPath: string, job: Job) {
  const { workspace, inputs = {}, baseRef = '', event = { name: 'push', payload: {} } } = job;
  const action = parse(fs.readFileSync(path.join(actionPath, 'action.yml'), 'utf8'));
  const values = new Map<string, string>(
    Object.entries(action.inputs).map(([name, input]) => [`inputs.${name}`, input.default]),
  );
  for (const [name, value] of Object.entries(inputs)) {
    if (!values.has(`inputs.${name}`)) throw new Error(`The action has no input ${name}`);
    values.set(`inputs.${name}`, value);
  }
  const expand = (text: string) =>
    text.replace(/\$\{\{ (.+?) \}\}/g, (_, name) => {
      if (values.has(name) || /^steps\.\w+\.outputs\.\w+$/.test(name))
        return values.get(name) ?? '';
      throw new Error(`Cannot evaluate ${name}`);
    });
  const expandAll = (entries: object, textOf = (value) => value) =>
    Object.fromEntries(
      Object.entries(entries).map(([name, value]) => [name, expand(textOf(value))]),
    );

  const temp = scratchFolder();
  const [script, output, summary, payload] = ['step.sh', 'output', 'summary', 'event.json'].map(
    (name) => path.join(temp, name),
  );
  fs.writeFileSync(summary, '');
  fs.writeFileSync(payload, JSON.stringify(event.payload));
  let [status, log] = [0, ''];
  for (const step of action.runs.steps) {
    if (step.shell !== 'bash' || step.if) throw new Error(`Cannot run the step ${step.name}`);
    fs.writeFileSync(script, expand(step.run));
    fs.writeFileSync(output, '');
    const result = run(
      path.resolve(workspace, expand(step['working-directory'] ?? '.')),
      ['bash', '--noprofile', '--norc', '-eo', 'pipefail', script],
      {
        CI: 'true',
        GITHUB_ACTIONS: 'true',
        GITHUB_ACTION_PATH: actionPath,
        GITHUB_BASE_REF: baseRef,
        GITHUB_EVENT_NAME: event.name,
        GITHUB_EVENT_PATH: payload,
        GITHUB_OUTPUT: output,
        GITHUB_STEP_SUMMARY: summary,
        GITHUB_WORKSPACE: workspace,
        RUNNER_TEMP: temp,
        ...job.env,
        ...expandAll(step.env ?? {}),
      },
    );
    for (const [, name, value] of fs.readFileSync(output, 'utf8').matchAll(/^(\w+)=(.*)$/gm))
      values.set(`steps.${step.id}.outputs.${name}`, value);
    [status, log] = [result.status, log + result.output];
    if (status !== 0) break;
  }
  return {
    status,
    log,
    /** As "level file:line". */
    annotations: [...log.matchAll(/^::(\w+) .*?file=([^,]+),line=(\d+)/gm)].map(
      ([, level, file, line]) => `${level} ${file}:${line}`,
    ),
    summary: fs.readFileSync(summary, 'utf8'),
    outputs: expandAll(action.outputs, ({ value }) => value),
  };
}
