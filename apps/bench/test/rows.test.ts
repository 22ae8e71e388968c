import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DeviceArray } from "upsweep";
import { expect, test } from "vitest";
import { open } from "../src/backends.ts";
import { checkStable } from "../src/checks.ts";
import { Trial } from "../src/inputs.ts";
import { bestPeer } from "../src/peers/native.ts";
import { DISTRIBUTIONS } from "../src/random.ts";
import { checkRow } from "../src/row.ts";
import { ROWS } from "../src/rows.ts";

/** The array with one bit of a word changed. */
async function corrupted(array: DeviceArray) {
  const words = new Uint32Array((await array.readBytes()).buffer);
  words[words.length >> 1] ^= 1 << 21;
  return array.device.array(words.buffer, { dtype: array.dtype });
}

test.each(ROWS)("$name passes its check on every distribution", async (row) => {
  using device = await open("cpu");
  for (const distribution of DISTRIBUTIONS) {
    const trial = new Trial(device, { length: 5001, distribution, seed: 1 });
    await checkRow(row, trial);
    trial.dispose();
  }
  expect(device.memory().liveBytes).toBe(0);
});

test.each(ROWS)("$name fails its check if one bit of any output is wrong", async (row) => {
  using device = await open("cpu");
  const trial = new Trial(device, { length: 5001, distribution: "uniform", seed: 0 });
  const output = row.call(trial);
  const spoil = async ([name, array]) => ({ ...output, [name]: await corrupted(array) });
  const wrong = await Promise.all(
    output instanceof DeviceArray ? [corrupted(output)] : Object.entries(output).map(spoil),
  );
  for (const each of wrong) await expect(row.check(each, trial.workload, trial)).rejects.toThrow("wrong output");
});

test("equal keys that changed places are caught", () => {
  expect(() => checkStable(Uint32Array.of(1, 5, 5), Uint32Array.of(0, 2, 1))).toThrow("not stable");
});

test("the best peer is the fastest at the row and length", () => {
  const times = [
    { peer: "cub", row: "topk-16", n: 8, ms: 3 },
    { peer: "torch", row: "topk-16", n: 8, ms: 2 },
    { peer: "cub", row: "topk-16", n: 4, ms: 1 },
  ];
  expect(bestPeer(times, { name: "topk-16" }, 8)).toEqual({ peer: "torch", peerMs: 2 });
  expect(bestPeer(times, { name: "other", like: { row: "topk-16", times: 4 } }, 4).peerMs).toBe(4);
  expect(bestPeer(times, { name: "other" }, 8)).toEqual({});
});

test("the command prints JSON lines, and goes on after a peer fails", () => {
  const script = fileURLToPath(new URL("../src/main.ts", import.meta.url));
  const flags = "--tables device,overhead,cpu --backends cpu --sizes 10 --rows scan-u32 --warm 0 --json - --cub absent";
  const { status, stdout } = spawnSync(process.execPath, ["-C", "upsweep-source", script, ...flags.split(" ")], {
    encoding: "utf8",
  });
  expect(JSON.parse(`[${stdout.trim().replaceAll("\n", ",")}]`)).toMatchObject([
    { peer: "cub", error: expect.stringContaining("ENOENT") },
    { table: "device", backend: "cpu", row: "scan-u32", n: 1024, ms: expect.any(Number) },
    { table: "overhead", row: "first sort-u32" },
    { table: "overhead", row: "open, upload, sort-u32, read" },
    { table: "overhead", row: "replay sort-pairs-u32, with the driver" },
    { table: "overhead", row: "replay sort-pairs-u32" },
    { table: "overhead", row: "warm call scan-u32, with the driver" },
    { table: "overhead", row: "warm call scan-u32" },
    { table: "cpu", row: "scan-u32", ratio: expect.any(Number) },
  ]);
  expect(status).toBe(0);
});

test("a sweep tries each combination of a candidate's values, and names the best", () => {
  const script = fileURLToPath(new URL("../src/main.ts", import.meta.url));
  const sweep = join(mkdtempSync(join(tmpdir(), "sweep-")), "sweep.json");
  writeFileSync(
    sweep,
    JSON.stringify([{ family: "scan", rows: ["scan-u32"], candidates: [{ words: [4, 8], rounds: 2 }] }]),
  );
  const flags = [..."--tables sweep --backends cpu --sizes 10 --warm 0 --jobs 2 --sweep".split(" "), sweep];
  const { status, stdout } = spawnSync(process.execPath, ["-C", "upsweep-source", script, ...flags], {
    encoding: "utf8",
  });
  rmSync(dirname(sweep), { recursive: true });
  expect(stdout.match(/(?<=as shipped )\{.*/g)).toEqual([
    "{}",
    '{"scan":{"words":4,"rounds":2}}',
    '{"scan":{"words":8,"rounds":2}}',
  ]);
  expect(stdout).toMatch(/Best scan for scan-u32: (as shipped|\{"scan":.* times as fast)/);
  expect(status).toBe(0);
});
