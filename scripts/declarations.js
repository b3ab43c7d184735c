// Type declarations for what the package exports, and for nothing else.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { TOP } from './bundle-options.js';

const ENTRIES = ['src/index.ts', 'src/kit/public.ts'];

/** Follows the imports of each declaration file, which are fewer than those of its source. */
export function writeDeclarations(outDir) {
  const { config } = ts.readConfigFile(path.join(TOP, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, TOP);
  const sources = new Set(ENTRIES.map((entry) => path.join(TOP, entry)));
  const program = ts.createProgram([...sources], {
    ...options,
    outDir,
    emitDeclarationOnly: true,
    stripInternal: true,
    noCheck: true,
  });

  for (const source of sources) {
    const { diagnostics } = program.emit(program.getSourceFile(source), (file, text) => {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles)
        if (fileName.startsWith('.'))
          sources.add(path.join(source, '..', fileName.replace(/\.js$/, '.ts')));
    });
    if (diagnostics.length > 0)
      throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  }
}
