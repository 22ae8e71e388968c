// Finds what the documentation lacks: TSDoc, a mention in the manual, or the target of a link.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { exportsOf, type Export } from "./exports.ts";

/** The exports of published packages, and the members of their classes, that have no TSDoc. */
export function findUndocumented(root: string): string[] {
  const check = (prefix: string, { name, path, documented, members }: Export): string[] => [
    ...(documented ? [] : [`${relative(root, path)}: ${prefix}${name} has no TSDoc.`]),
    ...members.flatMap((member) => check(`${name}.`, member)),
  ];
  const entries = globSync("packages/*/package.json", { cwd: root, absolute: true }).flatMap((manifest) =>
    Array.from(readFileSync(manifest, "utf8").match(/\.\/src\/[\w/-]+\.ts/g) ?? [], (path) =>
      join(dirname(manifest), path),
    ),
  );
  return [...new Set(entries.flatMap((path) => exportsOf(root, path)).flatMap((each) => check("", each)))];
}

/** The exports that the page does not name in backticks. */
export function findUnlisted(root: string, page: string, exports: readonly Export[]): string[] {
  const listed = new Set(readFileSync(join(root, page), "utf8").match(/(?<=`)\w+/g));
  return exports.filter(({ name }) => !listed.has(name)).map(({ name }) => `${page}: the export ${name} is missing.`);
}

function anchorsOf(path: string): string[] {
  const headings = readFileSync(path, "utf8").match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

/** The page's relative links whose file or heading does not exist. */
export function findBrokenLinks(root: string, page: string): string[] {
  const path = join(root, page);
  const prose = readFileSync(path, "utf8").replaceAll(/```[^]*?```|`.*?`/g, "");
  return Array.from(prose.matchAll(/\]\(([^):#]*)(?:#([^)]*))?\)/g)).flatMap(([link, file = "", anchor]) => {
    const target = file === "" ? path : resolve(dirname(path), file);
    const exists = existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
    return exists ? [] : [`${page}: the link ${link.slice(1)} leads nowhere.`];
  });
}
