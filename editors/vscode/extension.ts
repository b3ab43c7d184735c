// Starts the language server that is packed beside it. Every feature is the server's.
import { commands, type ExtensionContext, workspace } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';

/** By name and not by language, since VS Code gives a SKILL.md a language of its own. */
const FILES = [
  '**/*.{md,MD,markdown}',
  '**/{.skillsrc,skills.manifest}.json',
  '**/.claude-plugin/*.json',
  '**/agents/openai.yaml',
];

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = {
    module: context.asAbsolutePath('dist/server/bin/skills.js'),
    args: ['lsp'],
    transport: TransportKind.stdio,
  };
  client = new LanguageClient('skillsrc', 'skills', server, {
    documentSelector: FILES.map((pattern) => ({ scheme: 'file', pattern })),
    initializationOptions: () => ({ trusted: workspace.isTrusted }),
  });
  const restart = (): Promise<void> | undefined => client?.restart();
  context.subscriptions.push(
    commands.registerCommand('skillsrc.restart', restart),
    workspace.onDidGrantWorkspaceTrust(restart),
  );
  await client.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}
