import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";

// No node_modules lies beside the bundle, so neither GPU backend can load.
const folder = mkdtempSync(join(tmpdir(), "upsweep-conformance-"));
const bundle = join(folder, "conformance.mjs");
beforeAll(() => void execFileSync(process.execPath, [join(import.meta.dirname, "../bundle.mjs"), bundle]));
afterAll(() => rmSync(folder, { recursive: true }));

function run(flags, required = "") {
  const env = { UPSWEEP_REQUIRE_BACKENDS: required };
  const { status, stdout, stderr } = spawnSync(process.execPath, [bundle, ...flags], { encoding: "utf8", env });
  return { status, output: stdout + stderr };
}

const TWO_CASES = ["--filter", "^arithmetic of (u8|i8)$"];
const ended = (status, pattern) => ({ status, output: expect.stringMatching(pattern) });

test("shares cases among processes, and names the backends that it skips", () => {
  expect(run([...TWO_CASES, "--jobs", "2"])).toEqual(
    ended(0, /Skipped webgpu.*Skipped opencl.*\n2 passed, 0 failed\n$/s),
  );
});

test("fails if a backend that is required or asked for is missing", () => {
  expect(run(TWO_CASES, "opencl")).toEqual(ended(1, /FAILED opencl.*2 passed, 1 failed/s));
  expect(run([...TWO_CASES, "--backends", "webgpu"])).toEqual(ended(1, /0 passed, 1 failed/));
});

test("fails if no case matches or a flag is wrong", () => {
  expect(run(["--filter", "no such case"])).toEqual(ended(1, /0 passed, 0 failed/));
  expect(run(["--jobs", "0"])).toEqual(ended(2, /--jobs must be/));
});
