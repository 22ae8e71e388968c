import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { publish } from "../src/publish/publish.ts";
import { HEADLINE_ROWS } from "../src/publish/results.ts";
import { Report } from "../src/report.ts";
import { ROWS } from "../src/rows.ts";

function scratchDocs() {
  const docs = mkdtempSync(join(tmpdir(), "upsweep-publish-"));
  onTestFinished(() => rmSync(docs, { recursive: true }));
  copyFileSync(new URL("../../../docs/performance.md", import.meta.url), join(docs, "performance.md"));
  const read = (name: string) => readFileSync(join(docs, name), "utf8").replaceAll(/ +/g, " ");
  return { docs, results: join(docs, "results.jsonl"), read };
}

test("every headline row is a row of the benchmark", () => {
  expect(ROWS.map(({ name }) => name)).toEqual(expect.arrayContaining([...HEADLINE_ROWS]));
});

test("publishing shows the latest default-tuned times, misses and failures", async () => {
  const { docs, results, read } = scratchDocs();
  const report = Object.assign(new Report(results), { note() {} });
  const context = { table: "device", device: "A <card>", distribution: "uniform" };
  const sort = { row: "sort-u32", n: 1024, peer: "cub", peerMs: 3, target: 1.5 };
  report.section({ ...context, backend: "opencl" });
  report.add({ ...sort, ms: 9 });
  report.add({ ...sort, ms: 1 });
  await report.attempt({ row: "scan-u32", n: 1024 }, () => Promise.reject(new Error("wrong sums")));
  report.section({ ...context, backend: "webgpu" });
  report.add({ ...sort, ms: 4 });
  report.section({ ...context, backend: "webgpu", tuning: "{}" });
  report.add({ ...sort, ms: 0.5 });
  report.section({ table: "transfer", backend: "webgpu", device: "A <card>" });
  report.add({ row: "read 256 MiB", n: 2 ** 26, ms: 100 });

  expect(publish(results, docs)).toEqual(["headline", "transfer"]);
  expect(read("performance.md")).toContain(
    "| sort-u32 | CUB | 3.00 | 1.00 | 3.00 (1.5) | 4.00 | 0.75 (1.5) **miss** |",
  );
  expect(read("performance.md")).toContain("| scan-u32 | | | **failed** |");
  expect(read("performance.md")).toContain("| read 256 MiB | 100 | 2.68 |");
  expect(read("performance.svg")).toMatch(/A &lt;card>[^]*>3\.00<[^]*>0\.75</);
});

test("lesser lengths are shown as ratios, and skewed input as multiples of uniform input", () => {
  const { docs, results, read } = scratchDocs();
  const report = Object.assign(new Report(results), { note() {} });
  const add = (distribution, n, ms, peerMs?) => {
    report.section({ table: "device", device: "card", backend: "opencl", distribution });
    report.add({ row: "sort-u32", n, ms, peerMs });
  };
  add("uniform", 2 ** 20, 1, 2);
  add("uniform", 2 ** 10, 2, 1);
  add("uniform", 5000, 2);
  add("few", 5000, 4);

  expect(publish(results, docs)).toEqual(["headline", "sizes", "skews"]);
  expect(read("performance.md")).toContain("| sort-u32 | 0.50 |");
  expect(read("performance.md")).toContain("| sort-u32 | 2.00 | 2.00 **miss** |");
});

test("a file that holds no results is refused, and the page stays", () => {
  const { docs, results, read } = scratchDocs();
  const before = read("performance.md");
  writeFileSync(results, "\n== device | opencl\n");
  expect(() => publish(results, docs)).toThrow(/Line 2 of .* --json/);
  expect(read("performance.md")).toBe(before);
});
