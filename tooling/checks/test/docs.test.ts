import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { findFailingExamples } from "../src/examples.ts";
import { exportsOf } from "../src/exports.ts";
import { findBrokenLinks, findUndocumented, findUnlisted } from "../src/reference.ts";

function folderOf(files) {
  const root = mkdtempSync(join(tmpdir(), "upsweep-docs-test-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

test("an export or a public member needs TSDoc and a mention, and nothing else does", () => {
  const root = folderOf({
    "packages/a/package.json": '{ "exports": { "upsweep-source": "./src/index.ts" } }',
    "packages/a/src/index.ts": 'export { bare, Box } from "./parts.ts";',
    "packages/a/src/parts.ts": `
      // Not TSDoc.
      export const bare = 1;
      export const internal = 2;
      /** A box. */
      export class Box { /** Opens it. */ open() {} close() {} #hidden() {} }`,
    "api.md": "`Box` and bare",
  });
  expect(findUndocumented(root)).toEqual([
    "packages/a/src/parts.ts: bare has no TSDoc.",
    "packages/a/src/parts.ts: Box.close has no TSDoc.",
  ]);
  const exports = exportsOf(root, join(root, "packages/a/src/index.ts"));
  expect(findUnlisted(root, "api.md", exports)).toEqual(["api.md: the export bare is missing."]);
});

test("links need their file and heading", () => {
  const root = folderOf({ "a.md": "# The `out` option\n[a](#the-out-option) [b](a.md#gone) [c](c.md)" });
  expect(findBrokenLinks(root, "a.md")).toEqual([
    "a.md: the link (a.md#gone) leads nowhere.",
    "a.md: the link (c.md) leads nowhere.",
  ]);
});

test("a type error and a wrong shown result are each found, at the page's own line", () => {
  const root = fileURLToPath(new URL("../../..", import.meta.url));
  const page = ["```ts no-run", "gpuDevice.sort();", "```", "```ts", "iota(device, 2); // [0, 2]", "```"];
  const path = relative(root, join(folderOf({ "page.md": page.join("\n") }), "page.md"));
  const [types, run] = findFailingExamples(root, [path], ["iota"]);
  expect(types).toMatch(/page\.md\.1\.ts\(2,\d+\).*'sort'/);
  expect(run).toMatch(/deep-equal[^]*page\.md\.0\.ts:5/);
});
