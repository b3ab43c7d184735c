// Runs the CLI without starting a process, by lending it this one's folder, environment and streams.
import { Readable, Writable } from 'node:stream';
import { main } from '../../src/cli/main.js';

type Environment = Record<string, string | undefined>;

interface Situation {
  cwd: string;
  env: Environment;
  input?: string | Uint8Array;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

let lastRun: Promise<unknown> = Promise.resolve();

/** There is only one process to lend, so runs take turns. */
export function runInProcess(args: string[], situation: Situation) {
  const run = lastRun.then(() => runAlone(args, situation));
  lastRun = run.catch(() => undefined);
  return run;
}

async function runAlone(args: string[], { cwd, env, input = '' }: Situation) {
  const [stdout, stderr] = [recorder(), recorder()];
  const own = { cwd: process.cwd(), env: { ...process.env }, exitCode: process.exitCode };
  const listeners = new Set(SIGNALS.flatMap((signal) => process.listeners(signal)));
  process.chdir(cwd);
  setEnvironment(env);
  const restorers = [
    replaceStream('stdin', Readable.from([Buffer.from(input)])),
    replaceStream('stdout', stdout.stream),
    replaceStream('stderr', stderr.stream),
  ];
  try {
    await main(args);
    return { status: process.exitCode, stdout: stdout.text(), stderr: stderr.text() };
  } finally {
    for (const restore of restorers) restore();
    for (const signal of SIGNALS)
      for (const listener of process.listeners(signal))
        if (!listeners.has(listener)) process.off(signal, listener);
    process.exitCode = own.exitCode;
    setEnvironment(own.env);
    process.chdir(own.cwd);
  }
}

function recorder() {
  const chunks: Buffer[] = [];
  const stream = new Writable({
    write(chunk: Buffer, _encoding, done) {
      chunks.push(chunk);
      done();
    },
  });
  return { stream, text: () => Buffer.concat(chunks).toString() };
}

function replaceStream(name: 'stdin' | 'stdout' | 'stderr', stream: Readable | Writable) {
  const original = Object.getOwnPropertyDescriptor(process, name);
  Object.defineProperty(process, name, { configurable: true, value: stream });
  return () => Object.defineProperty(process, name, original);
}

/** Changes the real environment, which is where `os.homedir` looks. */
function setEnvironment(env: Environment) {
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  for (const [name, value] of Object.entries(env))
    if (value !== undefined) process.env[name] = value;
}
