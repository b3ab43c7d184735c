import { defineCommand, toggle } from '../commands/command.js';

export default defineCommand({
  name: 'lsp',
  group: 'setup',
  operands: '',
  summary: 'Serve findings to an editor, as a language server',
  options: {
    stdio: toggle('Talk over stdin and stdout, which is the only way'),
    // Clients of vscode-languageclient add it. The library reads it, and ends when that process does.
    'client-process-id': { type: 'string', hidden: true, describe: "The editor's process" },
  },
  examples: [['lsp --stdio', 'The command to give your editor']],
  async run(flags) {
    const { serveOverStdio } = await import('./server.js');
    serveOverStdio(flags);
  },
});
