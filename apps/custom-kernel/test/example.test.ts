import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const script = fileURLToPath(new URL("../src/main.ts", import.meta.url));
const run = (...args) => spawnSync(process.execPath, ["-C", "upsweep-source", script, ...args], { encoding: "utf8" });

test("the kernel is right on the simulator and on the best device", () => {
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Simulator.* correct\n.* correct\n$/) });
});

test.each([
  ["wgsl", "fn kernel_schedule("],
  ["opencl", "__kernel void upsweep_schedule("],
])("prints its %s", (language, header) => expect(run("--print", language).stdout).toContain(header));
