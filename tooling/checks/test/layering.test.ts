import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findBreaches } from "../src/layering.ts";

/** The breaches of a small workspace in which `folder` has the given source and dependencies. */
function breachesWith(folder, source, dependencies = ["@upsweep/core"]) {
  const root = mkdtempSync(join(tmpdir(), "upsweep-layering-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, text, names) => {
    const name = `@upsweep/${path.split("/")[1]}`;
    const manifest = { name, exports: { ".": "" }, dependencies: Object.fromEntries(names.map((each) => [each, "*"])) };
    mkdirSync(join(root, path, "src/inner"), { recursive: true });
    writeFileSync(join(root, path, "package.json"), JSON.stringify(manifest));
    writeFileSync(join(root, path, "src/inner/file.ts"), text);
  };
  for (const path of ["packages/ir", "packages/core", "apps/bench"]) write(path, "", []);
  write(folder, source, dependencies);
  return findBreaches(root);
}

test.each([
  ["packages/kernel", 'import { a } from "@upsweep/core"; import "../sibling.ts"; // import "upsweep"'],
  ["packages/backend-opencl", 'import "node:fs";'],
  ["apps/demo", 'import "@upsweep/core"; import "node:fs";'],
])("%s may hold %s", (folder, source) => {
  expect(breachesWith(folder, source)).toEqual([]);
});

test.each([
  ["packages/kernel", 'import { a } from "@upsweep/collective";', "breaks the layering"],
  ["packages/kernel", 'import type { A } from "@upsweep/collective";', "breaks the layering"],
  ["packages/kernel", 'type A = import("@upsweep/collective").A;', "breaks the layering"],
  ["packages/backend-cpu", 'export * from "@upsweep/kernel";', "breaks the layering"],
  ["packages/backend-cpu", 'export { a } from "@upsweep/backend-webgpu";', "breaks the layering"],
  ["packages/device-primitives", 'await import("@upsweep/backend-cpu");', "breaks the layering"],
  ["packages/kernel", 'import "../../../core/src/index.ts";', "outside the package"],
  ["packages/kernel", 'import "fs";', "browsers"],
  ["packages/kernel", 'import "@upsweep/ir";', "not among the package's dependencies"],
  ["apps/demo", 'import "@upsweep/core/src/runtime.ts";', "not a published entry point"],
  ["apps/demo", 'import "../../../../packages/core/src/index.ts";', "outside the package"],
  ["apps/demo", 'import "@upsweep/bench";', "breaks the layering"],
  ["packages/novel", "", "layers.ts"],
])("%s may not hold %s", (folder, source, problem) => {
  expect(breachesWith(folder, source)).toEqual([expect.stringContaining(problem)]);
});

test("a dependency breaks the layering even if nothing imports it", () => {
  expect(breachesWith("packages/ir", "")).toEqual(["packages/ir: the dependency @upsweep/core breaks the layering"]);
});
