// Follows a package's entry points to the declarations that it exports.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseSync, type Declaration, type ModuleExportName } from "oxc-parser";

/** An exported name, or a public member of an exported class. */
export interface Export {
  readonly name: string;
  readonly isType: boolean;
  /** The file that declares it. */
  readonly path: string;
  readonly documented: boolean;
  readonly members: readonly Export[];
}

const textOf = (name: ModuleExportName): string => (name.type === "Literal" ? name.value : name.name);

function namesOf(declaration: Declaration): string[] {
  const ids =
    declaration.type === "VariableDeclaration" ? declaration.declarations.map(({ id }) => id) : [declaration.id];
  return ids.flatMap((id) => (id?.type === "Identifier" ? [id.name] : []));
}

/** Of overloads, the first speaks for all. */
const firstOfEach = (all: readonly Export[]): Export[] =>
  all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);

/** What the file at `path` exports. `root` is the repository's. */
export function exportsOf(root: string, path: string): Export[] {
  const text = readFileSync(path, "utf8");
  const { program, comments } = parseSync(path, text);
  const entry = (name: string, start: number, isType = false, members: Export[] = []): Export => {
    const comment = comments.findLast(({ end }) => end <= start);
    const isDoc = comment?.type === "Block" && /^\*[^]*\w/.test(comment.value);
    return { name, isType, path, documented: isDoc && text.slice(comment.end, start).trim() === "", members };
  };
  const membersOf = (declaration: Declaration): Export[] =>
    (declaration.type === "ClassDeclaration" ? declaration.body.body : []).flatMap((member) =>
      "key" in member &&
      member.key.type === "Identifier" &&
      member.key.name !== "constructor" &&
      member.accessibility !== "protected" &&
      member.accessibility !== "private"
        ? [entry(member.key.name, member.start)]
        : [],
    );
  const follow = (specifier: string): Export[] =>
    exportsOf(root, resolve(dirname(path), specifier.replace(/^@upsweep\/(.*)/, `${root}/packages/$1/src/index.ts`)));

  const found = program.body.flatMap((statement): Export[] => {
    if (statement.type === "ExportAllDeclaration") {
      const all = follow(statement.source.value);
      return statement.exported === null ? all : [entry(textOf(statement.exported), statement.start, false, all)];
    }
    if (statement.type !== "ExportNamedDeclaration") return [];
    const { declaration, source, specifiers, start, exportKind } = statement;
    if (declaration !== null) {
      const members = firstOfEach(membersOf(declaration));
      return namesOf(declaration).map((name) => entry(name, start, exportKind === "type", members));
    }
    const all = source === null ? [] : follow(source.value);
    return specifiers.map(({ local, exported, exportKind: ownKind }) => {
      const origin = all.find(({ name }) => name === textOf(local)) ?? entry("", start);
      return { ...origin, name: textOf(exported), isType: exportKind === "type" || ownKind === "type" };
    });
  });
  return firstOfEach(found);
}
