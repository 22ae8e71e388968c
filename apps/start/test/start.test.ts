import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const script = fileURLToPath(new URL("../src/main.ts", import.meta.url));
const start = (...args) =>
  spawnSync(process.execPath, ["--conditions=upsweep-source", script, ...args], { encoding: "utf8", timeout: 100_000 });

test("checks three primitives on the best device, and exits by itself", () => {
  const { status, stdout } = start();
  expect(stdout).toMatch(/^Device: .+/m);
  expect(stdout.match(/\w+(?= +correct .* speed-up)/g)).toEqual(["sort", "scan", "reduce"]);
  expect(status).toBe(0);
});

test("refuses an unknown backend", () => {
  expect(start("cuda")).toMatchObject({ status: 1, stderr: expect.stringContaining("webgpu, opencl, cpu") });
});
