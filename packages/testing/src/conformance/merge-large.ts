// Merging at sizes that only hardware gets through.
import { u32, type Device } from "@upsweep/core";
import {
  argsort,
  lowerBound,
  merge,
  setDifference,
  setIntersection,
  setUnion,
  sort,
  upperBound,
} from "@upsweep/device-primitives";
import { counted, expectItems, Items, randomItems, type Case } from "../harness/index.ts";

const LENGTH = 2 ** 23 + 1;

/** Words below 2^24, of which many repeat. */
const keysOf = (seed: number): Uint32Array =>
  randomItems(u32, LENGTH, seed)
    .values()
    .map((key) => key >>> 8);

async function checkSort(device: Device): Promise<void> {
  const x = device.array(keysOf(1));
  for (const keys of [x, counted(x, 1_000_003)]) {
    // Radix sort has its own cases, and shares no kernel with these.
    await expectItems(argsort(keys, { compare: (a, b) => a.lt(b) }), await Items.read(argsort(keys)), "The indices");
    await expectItems(sort(keys, { compare: (a, b) => a.lt(b) }), await Items.read(sort(keys)), "The keys");
  }
}

async function checkSortedInputs(device: Device): Promise<void> {
  const [a, b] = [keysOf(1).sort(), keysOf(2).sort()];
  const [left, right] = [device.array(a), device.array(b)];
  const [inA, inB] = [new Uint32Array(2 ** 24), new Uint32Array(2 ** 24)];
  for (const key of a) inA[key] = (inA[key] ?? 0) + 1;
  for (const key of b) inB[key] = (inB[key] ?? 0) + 1;
  const repeated = (times: (aCount: number, bCount: number) => number | boolean): Items => {
    const keys = new Uint32Array(2 * LENGTH);
    let end = 0;
    inA.forEach((count, key) => keys.fill(key, end, (end += Number(times(count, inB[key] ?? 0)))));
    return Items.indices(keys.subarray(0, end));
  };
  await expectItems(
    merge(left, right),
    repeated((aCount, bCount) => aCount + bCount),
    "The merge",
  );
  await expectItems(
    setUnion(left, right),
    repeated((aCount, bCount) => aCount + bCount > 0),
    "The union",
  );
  await expectItems(
    setIntersection(left, right),
    repeated((aCount, bCount) => aCount * bCount > 0),
    "The intersection",
  );
  await expectItems(
    setDifference(left, right),
    repeated((aCount, bCount) => aCount > 0 && bCount === 0),
    "The difference",
  );

  let total = 0;
  const [through, needles] = [inA.map((count) => (total += count)), keysOf(3)];
  await expectItems(
    lowerBound(left, device.array(needles)),
    Items.indices(needles.map((key) => through[key - 1] ?? 0)),
    "The lower bounds",
  );
  await expectItems(
    upperBound(left, device.array(needles)),
    Items.indices(needles.map((key) => through[key] ?? 0)),
    "The upper bounds",
  );
}

/** The large cases of merge sort, merges, sets and searches. */
export function largeMergeCases(): Case[] {
  return [
    { name: "merge sort 8 million keys", tiers: ["large"], run: checkSort },
    { name: "merges and sets and searches of 8 million keys each", tiers: ["large"], run: checkSortedInputs },
  ];
}
