// Run from the repository's root, after a build.
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { findFailingExamples } from "./examples.ts";
import { exportsOf } from "./exports.ts";
import { findBrokenLinks, findUndocumented, findUnlisted } from "./reference.ts";

const root = process.cwd();
const pages = globSync(["README.md", "docs/*.md", "packages/*/README.md"], { cwd: root }).sort();
const api = exportsOf(root, join(root, "packages/upsweep/src/index.ts"));
const values = api.filter(({ isType }) => !isType).map(({ name }) => name);

const faults = [
  ...findUndocumented(root),
  ...findUnlisted(root, "docs/api.md", api),
  ...[...pages, ...globSync("apps/*/README.md", { cwd: root })].flatMap((page) => findBrokenLinks(root, page)),
  ...findFailingExamples(root, pages, values),
];
console.log(faults.length === 0 ? "The docs hold." : faults.join("\n"));
process.exitCode = faults.length === 0 ? 0 : 1;
