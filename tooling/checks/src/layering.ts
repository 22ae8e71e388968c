// Finds the imports and dependencies that break the layering. Tests are free to reach across it.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { parseSync, Visitor } from "oxc-parser";
import { globSync } from "tinyglobby";
import { ALLOWED, NODE } from "./layers.ts";

interface Manifest {
  readonly name: string;
  readonly exports?: object;
  readonly dependencies?: object;
  readonly peerDependencies?: object;
  readonly optionalDependencies?: object;
}

interface Member {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly dependencies: readonly string[];
}

function readMembers(root: string): Member[] {
  return globSync("{packages,apps,tooling}/*/package.json", { cwd: root }).map((path) => {
    const manifest: Manifest = JSON.parse(readFileSync(join(root, path), "utf8"));
    const { dependencies, peerDependencies, optionalDependencies } = manifest;
    const names = Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies });
    return { folder: dirname(path), manifest, dependencies: names };
  });
}

/** What a file imports, types included. */
function specifiersIn(path: string): string[] {
  const specifiers: string[] = [];
  const add = ({ source }: { readonly source: object | null }): void => {
    if (source !== null && "value" in source && typeof source.value === "string") specifiers.push(source.value);
  };
  new Visitor({
    ImportDeclaration: add,
    ImportExpression: add,
    ExportAllDeclaration: add,
    ExportNamedDeclaration: add,
    TSImportType: add,
  }).visit(parseSync(path, readFileSync(path, "utf8")).program);
  return specifiers;
}

const isPublished = ({ folder }: Member): boolean => dirname(folder) === "packages";

function mayUse(member: Member, name: string, members: readonly Member[]): boolean {
  if (isPublished(member)) return ALLOWED[member.manifest.name]?.includes(name) === true;
  return members.every((other) => other.manifest.name !== name || isPublished(other));
}

function importProblem(
  member: Member,
  file: string,
  specifier: string,
  members: readonly Member[],
): string | undefined {
  if (specifier.startsWith("#")) return undefined;
  if (specifier.startsWith(".")) {
    const [first] = relative(member.folder, join(dirname(file), specifier)).split(sep);
    return first === ".." || first === "node_modules" ? "is outside the package" : undefined;
  }
  if (isBuiltin(specifier)) return mayUse(member, NODE, members) ? undefined : "does not exist in browsers";
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  if (!mayUse(member, name, members)) return "breaks the layering";
  if (!member.dependencies.includes(name)) return "is not among the package's dependencies";
  const target = members.find(({ manifest }) => manifest.name === name);
  const isEntry = target === undefined || `.${specifier.slice(name.length)}` in (target.manifest.exports ?? {});
  return isEntry ? undefined : "is not a published entry point";
}

/** One line for each breach in the workspace at `root`. */
export function findBreaches(root: string): string[] {
  const members = readMembers(root);
  return members.flatMap((member) => {
    const { folder, manifest, dependencies } = member;
    if (isPublished(member) && !(manifest.name in ALLOWED)) return [`${folder}: add ${manifest.name} to layers.ts`];
    const forbidden = dependencies.filter((name) => !mayUse(member, name, members));
    const imports = globSync(`${folder}/src/**/*.ts`, { cwd: root }).flatMap((file) =>
      specifiersIn(join(root, file)).flatMap((specifier) => {
        const problem = importProblem(member, file, specifier, members);
        return problem === undefined ? [] : [`${file}: "${specifier}" ${problem}`];
      }),
    );
    return [...forbidden.map((name) => `${folder}: the dependency ${name} breaks the layering`), ...imports];
  });
}
