import v8 from 'node:v8';

/**
 * Node 20 has no middle tier of compiler, and in a run of one second spends longer optimising code
 * than running it. Raising the bar saves a fifth of the time. Later versions lack the flag.
 */
export function optimiseLater(): void {
  if (process.versions.node.startsWith('20.')) v8.setFlagsFromString('--interrupt-budget=600000');
}
