// Makes docs/reference/api.md from the entry points for scenes and drivers: their exports, and the types that they mention.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const ENTRIES = [
  'index',
  'view',
  'touch/index',
  'world2d/index',
  'tracks/index',
  'driver/index',
].map((name) => fileURLToPath(new URL(`../src/${name}.ts`, import.meta.url)));

/** The first pattern that matches a declaration's file gives its section. */
const SECTIONS = [
  ['Scenes', /core\/scene\.ts/],
  ['Declaring controls', /core\/controls\.ts/],
  ['Controls in `step`', /core\/live-controls\.ts/],
  ['Effects', /src\/effects\//],
  ['Drawing', /core\/pen\.ts/],
  ['Parameters', /core\/(params|user-files)\.ts/],
  ['`tactum/view`', /core\/(view|stored-format)\.ts|src\/drawing\//],
  ['`tactum/touch`', /src\/touch\//],
  ['`tactum/world2d`', /src\/world2d\//],
  ['`tactum/tracks`', /src\/tracks\//],
  ['`tactum/driver`', /src\/driver\//],
  ['Other', /./],
];

const INTRODUCTION = `# API reference

Made from the source by \`npm run api\`. A name in **bold** is imported from \`tactum\`, or from the
entry point that its section names. The others only describe arguments. Type parameters are left out. Units are the control's own: m and N, or
rad and N·m. \`Value\` is a number on an axis, and a \`Vector\` at a point. For a start, see the
[tutorial](../write-a-scene.md), and [effects and labs](labs.md).`;

export function apiReference() {
  const program = ts.createProgram(ENTRIES, {
    lib: ['lib.es5.d.ts'],
    types: [],
    module: ts.ModuleKind.NodeNext,
  });
  const checker = program.getTypeChecker();
  const declarationOf = (symbol) =>
    (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
      ?.declarations?.[0];
  const ownType = (name) => {
    const found = declarationOf(checker.getSymbolAtLocation(name));
    const isType = found && (ts.isInterfaceDeclaration(found) || ts.isTypeAliasDeclaration(found));
    const isOwn = isType && ts.isSourceFile(found.parent) && !found.parent.isDeclarationFile;
    return isOwn ? found : undefined;
  };
  const exported = ENTRIES.map((file) => checker.getSymbolAtLocation(program.getSourceFile(file)))
    .flatMap((entry) => checker.getExportsOfModule(entry))
    .map(declarationOf)
    .flatMap((node) => (ts.isFunctionDeclaration(node) ? node.symbol.declarations : node))
    .filter((node) => !implementsOverloads(node));
  const listed = new Set(exported);

  /** Source text on one line, without noise. It adds the types that it meets to the list. */
  const textOf = (node) => {
    // `(typeof NAMES)[number]` says less than the names do.
    if (ts.isIndexedAccessTypeNode(node)) {
      const { types = [] } = checker.getTypeFromTypeNode(node);
      if (types.length > 0 && types.every((type) => type.isStringLiteral()))
        return types.map(({ value }) => `'${value}'`).join(' | ');
    }
    const cuts = [];
    const visit = (part) => {
      const name = ts.isExpressionWithTypeArguments(part) ? part.expression : part.typeName;
      const own = name && ownType(name);
      if (own) listed.add(own);
      if (own && part.typeArguments) cuts.push([name.end, part.end]);
      else ts.forEachChild(part, visit);
    };
    visit(node);
    const source = node.getSourceFile().text;
    const edges = [node.getStart(), ...cuts.flat(), node.end];
    return edges
      .map((from, at) => (at % 2 === 0 ? source.slice(from, edges[at + 1]) : ''))
      .join('')
      .replace(/\/\*.*?\*\/|-?readonly |private /gs, '')
      .replace(/\s+/g, ' ');
  };

  // The set grows while it is walked.
  const entries = [];
  for (const node of listed) entries.push([node, describe(node, exported.includes(node), textOf)]);
  const fileOf = (node) => node.getSourceFile().fileName;
  entries.sort(([a], [b]) => fileOf(a).localeCompare(fileOf(b), 'en') || a.pos - b.pos);
  const sections = SECTIONS.flatMap((section) => {
    const own = entries.filter(
      ([node]) => SECTIONS.find(([, at]) => at.test(fileOf(node))) === section,
    );
    return own.length > 0 ? [`## ${section[0]}`, ...own.map(([, text]) => text)] : [];
  });
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}

/** The body behind several signatures, which a caller never sees. */
function implementsOverloads(node) {
  return node.body !== undefined && !ts.isAccessor(node) && node.symbol.declarations.length > 1;
}

function commentOf(node) {
  const { jsDoc } = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  const text = ts.getTextOfJSDocComment(jsDoc?.at(-1).comment) ?? '';
  return text.replace(/\s+/g, ' ');
}

function signatureOf(node, textOf) {
  const own = ts.isConstructorDeclaration(node)
    ? `new ${node.parent.name.text}`
    : node.name.getText();
  const name = `${own}${node.questionToken ? '?' : ''}`;
  const isCall = node.parameters && !ts.isAccessor(node);
  const parameters = node.parameters?.map((parameter) => textOf(parameter)).join(', ');
  const type = node.type && textOf(node.type);
  return `${name}${isCall ? `(${parameters})` : ''}${type && type !== 'void' ? `: ${type}` : ''}`;
}

function describe(node, isExported, textOf) {
  const name = node.name.text;
  const heritage = node.heritageClauses?.map((clause) => ` ${textOf(clause)}`).join('') ?? '';
  let title = `${name}${heritage}`;
  if (ts.isFunctionDeclaration(node)) title = signatureOf(node, textOf);
  else if (ts.isVariableDeclaration(node) && node.type) title = `${name}: ${textOf(node.type)}`;
  else if (ts.isVariableDeclaration(node))
    title = `${name} = ${textOf(node.initializer).replace(/,( \}) as const/, '$1')}`;
  else if (ts.isClassDeclaration(node) && !node.members.some(ts.isConstructorDeclaration))
    title = `new ${name}()`;
  else if (ts.isTypeAliasDeclaration(node)) title = `${name} = ${textOf(node.type)}`;
  const members = (node.members ?? []).filter((member) => {
    const isPrivate = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private;
    return !isPrivate && !implementsOverloads(member);
  });
  const code = (member) => `\`${signatureOf(member, textOf)}\``;
  const plain = members.filter((member) => !commentOf(member)).map(code);
  const explained = members.filter(commentOf).map((part) => `${code(part)} ${commentOf(part)}`);
  const lines = [plain.join(', '), ...explained].filter(Boolean).map((line) => `- ${line}`);
  const heading = `${isExported ? `**\`${title}\`**` : `\`${title}\``} ${commentOf(node)}`;
  return [heading.trimEnd(), ...lines].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../docs/reference/api.md', import.meta.url), apiReference());
}
