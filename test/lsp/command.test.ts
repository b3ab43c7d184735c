import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { BIN, repository } from '../support/repository.js';

test('it answers over stdio, with the flag that VS Code adds, and ends when told to', async () => {
  const input = [
    { id: 1, method: 'initialize', params: { processId: null, capabilities: {} } },
    { id: 2, method: 'shutdown' },
    { method: 'exit' },
  ]
    .map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }))
    .map((body) => `Content-Length: ${body.length}\r\n\r\n${body}`);
  const repo = repository();
  const args = [BIN, 'lsp', '--stdio', `--clientProcessId=${process.pid}`];
  const server = spawn(process.execPath, args, { cwd: repo.dir, env: repo.env });
  const ended = once(server, 'exit');
  server.stdin.write(input[0]);
  await vi.waitFor(() => expect(String(server.stdout.read())).toContain('"name":"skills"'), 30_000);
  server.stdin.write(input[1] + input[2]);
  expect(await ended).toEqual([0, null]);
});
