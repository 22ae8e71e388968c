// What only a process of its own can show: worker threads, and the heap.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { installed } from "./backends.ts";

async function outputOf(script, ...args) {
  const flags = ["--expose-gc", "--conditions=upsweep-source", fileURLToPath(new URL(script, import.meta.url))];
  return JSON.parse((await promisify(execFile)(process.execPath, [...flags, ...args], { timeout: 100_000 })).stdout);
}

describe.for(await installed())("%s", (backend) => {
  test("worker threads and the main thread each use a device", async () => {
    expect(await outputOf("workers.ts", backend)).toEqual([0, 1, 2].map((first) => [first, 50 * first]));
  });

  test("mixed calls that never wait leave memory, buffers and the heap flat", async () => {
    const { samples, faults, thrown } = await outputOf("soak.ts", backend, "4000", "never-waiting");
    const [, early, , , last] = samples;
    expect([faults, thrown, last.liveBytes]).toEqual([400, 800, early.liveBytes]);
    expect(last.buffers).toBeLessThan(270);
    expect(last.heapUsed - early.heapUsed).toBeLessThan(700_000);
  });
});
