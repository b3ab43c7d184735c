import v8 from 'node:v8';

/**
 * Node 20 has no middle tier of compiler, and in a run of one second optimises much code that
 * never earns it back. Raising the bar saves a tenth of the time. Later versions lack the flag.
 */
export function optimiseLater(): void {
  if (process.versions.node.startsWith('20.')) v8.setFlagsFromString('--interrupt-budget=600000');
}
