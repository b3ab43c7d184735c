// In the CLI, the build puts a module in this one's place: a compiled script cannot call `import()`.
export function importModule(url: string): Promise<unknown> {
  return import(url);
}
