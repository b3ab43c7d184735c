// The types that a user of the package can reach, read from its declaration files.
import ts from 'typescript';

export const COMPILER_OPTIONS = {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2023,
  lib: ['lib.es2023.d.ts'],
  types: [],
};

/** One module with every declaration that the entries reach, by name and without comments. */
export function flattened(entries: string[], program: ts.Program) {
  const checker = program.getTypeChecker();
  const original = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const exported = entries.map((entry) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))),
  );
  const reached = new Set<ts.Symbol>(exported.flat().map(original));
  const visit = (node) => {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol && original(symbol).declarations?.some(isTopLevel)) reached.add(original(symbol));
    ts.forEachChild(node, visit);
  };

  // Another package's type is written with that package, since it may share a name with ours.
  const substituteNode = (_, node) => {
    const symbol = ts.isIdentifier(node) && node.parent && checker.getSymbolAtLocation(node);
    const from = symbol && ts.findAncestor(symbol.declarations?.[0], ts.isImportDeclaration);
    if (!from || from.moduleSpecifier.text.startsWith('.')) return node;
    return ts.factory.createIdentifier(
      `import('${from.moduleSpecifier.text}').${original(symbol).name}`,
    );
  };
  const printer = ts.createPrinter(
    { removeComments: true, newLine: ts.NewLineKind.LineFeed },
    { substituteNode },
  );
  const texts: [name: string, text: string][] = [];
  for (const { name, declarations } of reached) {
    for (const node of declarations.map(statementOf)) {
      const file = node.getSourceFile();
      if (program.isSourceFileDefaultLibrary(file) || program.isSourceFileFromExternalLibrary(file))
        continue;
      visit(node);
      const text = printer.printNode(ts.EmitHint.Unspecified, node, file);
      texts.push([name, text.replace(/^export /, '').replace(/import\("\.[^"]*"\)\./g, '')]);
    }
  }
  return [
    ...exported.map(
      (symbols) =>
        `export { ${symbols
          .map(({ name }) => name)
          .sort()
          .join(', ')} };`,
    ),
    ...texts.sort(([a], [b]) => a.localeCompare(b, 'en')).map(([, text]) => text),
    '',
  ].join('\n');
}

const statementOf = (node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node);
const isTopLevel = (node) => !ts.isSourceFile(node) && ts.isSourceFile(statementOf(node).parent);

/** The paths of the members, at any depth, that one type has and its successor lacks. */
export function missingMembers(checker: ts.TypeChecker, old, now, at: string, seen = new Set()) {
  [old, now] = [old, now].map((type) => checker.getNonNullableType(type));
  if (old === now || seen.has(old)) return [];
  seen.add(old);
  const compare = (a, b, step) => missingMembers(checker, a, b, at + step, seen);
  const compareAll = (olds, nows, step) =>
    olds.flatMap((type, index) =>
      nows[index] ? compare(type, nows[index], step) : [`${at}${step} #${index + 1}`],
    );
  const typeOf = (symbol) => checker.getTypeOfSymbol(symbol);
  const objectsIn = (type) =>
    (type.isUnion() ? type.types : [type]).filter(
      ({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection),
    );

  if (old.isUnion())
    return objectsIn(old).flatMap((type) => {
      const successor = objectsIn(now).find((each) => checker.isTypeAssignableTo(each, type));
      return successor ? compare(type, successor, '') : [`${at} as ${checker.typeToString(type)}`];
    });
  if (objectsIn(old).length === 0) return [];
  const isBuiltIn = /[\\/]lib\.[\w.]+\.d\.ts$/.test(
    old.symbol?.declarations?.[0].getSourceFile().fileName,
  );
  if (old.objectFlags & ts.ObjectFlags.Reference && (isBuiltIn || checker.isTupleType(old)))
    return compareAll(checker.getTypeArguments(old), checker.getTypeArguments(now), '[]');

  const partsOfCalls = (type) =>
    type
      .getCallSignatures()
      .flatMap((call) => [call.getReturnType(), ...call.parameters.map(typeOf)]);
  return [
    ...compareAll(partsOfCalls(old), partsOfCalls(now), '()'),
    ...old.getProperties().flatMap((member) => {
      const successor = now.getProperty(member.name);
      const step = `.${member.name}`;
      return successor ? compare(typeOf(member), typeOf(successor), step) : [at + step];
    }),
  ];
}
