// Runs the user's command many times, and leaves none of its processes behind.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import { findProgram } from '../../files/programs.js';
import { STOP_SIGNALS } from '../../files/writer.js';
import { count, quote, reasonOf, unlessFailing } from '../../util/index.js';

const LARGEST_OUTPUT = 1024 * 1024;
const LONGEST_TIMER = 2 ** 31 - 1;
/** Only a whole process group holds what the shell starts in turn. Windows has none. */
const HAS_GROUPS = process.platform !== 'win32';

/** Gives what the command printed. Its failure is worded to follow the command's name. */
type Run = (input: string) => Promise<string>;

export async function withShell<T>(
  command: string,
  seconds: number,
  job: (run: Run) => Promise<T>,
): Promise<T> {
  const running = new Set<ChildProcess>();
  // A child in its own process group does not get the terminal's Ctrl-C, so it is stopped here.
  const onSignal = (signal: NodeJS.Signals): void => {
    running.forEach(stop);
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  try {
    return await job(async (input) => {
      const child = spawn(command, { shell: true, detached: HAS_GROUPS });
      running.add(child);
      const output = await outputOf(child, input, seconds);
      running.delete(child);
      return output;
    });
  } finally {
    running.forEach(stop);
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  }
}

function outputOf(child: ChildProcess, input: string, seconds: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const fail = (reason: string): void => reject(new Error(reason));
    let [output, complaint] = ['', ''];
    const late = `gave no answer in ${count(seconds, 'second')}; --judge-timeout allows more`;
    const timer = setTimeout(fail, Math.min(seconds * 1000, LONGEST_TIMER), late);
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (output.length > LARGEST_OUTPUT) fail('printed more than 1 MiB');
    });
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      complaint = (complaint + text).slice(-LARGEST_OUTPUT);
    });
    child.on('error', (error) => fail(`could not start: ${reasonOf(error)}`));
    child.on('close', (status, signal) => {
      clearTimeout(timer);
      const said = stripVTControlCharacters(complaint.trim() || output).trim();
      const ending = signal ? `was ended by ${signal}` : `exited with ${String(status)}`;
      if (status === 0) resolve(output);
      else fail(said ? `${ending}: ${quote(said)}` : ending);
    });
    // A command may exit before it has read its input. Its status says whether that is a failure.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

function stop(child: ChildProcess): void {
  const { pid, exitCode } = child;
  // On Windows, `kill` alone would end only cmd, and not the program that cmd started.
  const taskkill = !HAS_GROUPS && exitCode === null && findProgram('taskkill');
  if (taskkill) spawnSync(taskkill, ['/F', '/T', '/PID', String(pid)], { windowsHide: true });
  // This fails if the process has ended already.
  unlessFailing(() => (HAS_GROUPS && pid ? process.kill(-pid, 'SIGKILL') : child.kill()));
  child.stdout?.destroy();
  child.stderr?.destroy();
}
