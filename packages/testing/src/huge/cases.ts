// Arrays past 2^31 and 2^32 bytes, or as long as the device allows. Inputs are made on the device from their indices.
import { sum } from "@upsweep/collective";
import { itemAt, MAX_LENGTH, u32, u64, u8, zip, type Device, type DeviceArray, type DType } from "@upsweep/core";
import { argMax, filter, iota, lazy, map, reduce, scan, sort, sortByKey, topK } from "@upsweep/device-primitives";
import { select, type U32, type Value } from "@upsweep/kernel";
import type { Case, CaseSettings } from "../conformance/case.ts";
import { expectEqual, expectError, expectThat, expectValues, scratchBytesOf } from "../harness/index.ts";
import { expectRule } from "./rules.ts";

/** Multiplying by one of these undoes multiplying by the other. */
const [SPREAD, UNSPREAD] = [0x9e3779b1, 0x0e8b2f51];

/** Words that end past 2^32 bytes, even after a filter drops one in 1,024. */
const PAST_MARKS = 2 ** 30 + 2 ** 21 + 5;

const hash = (index: U32): U32 => index.mul(SPREAD).xor(index.mul(SPREAD).shr(15));
const hashOnHost = (index: number): number => (Math.imul(index, SPREAD) ^ (Math.imul(index, SPREAD) >>> 15)) >>> 0;
const spread = (device: Device, length: number) => iota(device, length, { step: SPREAD });
const neighbours = <D extends DType>(x: DeviceArray<D>) => zip({ earlier: x.slice(0, -1), later: x.slice(1) });
const mostItems = (device: Device, dtype: DType): number =>
  Math.min(MAX_LENGTH, Math.floor(device.runtime.pool.maxBytes / dtype.bytes));

type Check = (device: Device, length: number, shrink: number) => Promise<void>;

/** The items are the steps between hashes, so their running sums are the hashes. */
const scanAndReduce: Check = async (device, length, shrink) => {
  const x = map(lazy.iota(device, length), (index) => hash(index.add(1)).sub(hash(index)));
  await expectValues(reduce(x), [hashOnHost(length)], "The sum");
  await expectRule(scan(x), length, shrink, "The scan", (item, index) => item.eq(hash(index.add(1))));
  const inPlace = scan(x, sum, { exclusive: true, out: x });
  await expectRule(inPlace, length, shrink, "The scan in place", (item, index) => item.eq(hash(index)));
};

const scanAndReduceBytes: Check = async (device, length, shrink) => {
  const x = map(lazy.iota(device, length), (index) => hash(index.add(1)).sub(hash(index)).cast(u8));
  await expectValues(reduce(x, sum, { dtype: u8 }), [hashOnHost(length) % 256], "The sum");
  const sums = scan(x, sum, { dtype: u8 });
  await expectRule(sums, length, shrink, "The scan", (item, index) => item.eq(hash(index.add(1)).cast(u8)));
};

/** As many distinct items as the input has, each of them from it, are all of it. */
const sortKeys: Check = async (device, length, shrink) => {
  const sorted = sort(spread(device, length));
  await expectRule(sorted, length, shrink, "The keys", (key) => key.mul(UNSPREAD).lt(length));
  await expectRule(neighbours(sorted), length - 1, shrink, "The order", ({ earlier, later }) => earlier.lt(later));
};

const sortPairs =
  (keyAt: (index: U32) => Value): Check =>
  async (device, length, shrink) => {
    const pairs = { keys: map(lazy.iota(device, length), keyAt), values: iota(device, length) };
    const { keys, values } = sortByKey(pairs.keys, pairs.values, { out: pairs });
    await expectRule(zip({ key: keys, index: values }), length, shrink, "The pairs", ({ key, index }) =>
      index.lt(length).and(key.eq(keyAt(index))),
    );
    await expectRule(neighbours(values), length - 1, shrink, "The order", ({ earlier, later }) =>
      keyAt(earlier)
        .lt(keyAt(later))
        .or(keyAt(earlier).eq(keyAt(later)).and(earlier.lt(later))),
    );
  };

const filterMost: Check = async (device, length, shrink) => {
  const kept = filter(spread(device, length), (item) => item.mul(UNSPREAD).and(1023).ne(1023));
  await expectRule(kept, length - Math.floor(length / 1024), shrink, "The kept items", (item, index) =>
    item.eq(index.add(index.div(1023)).mul(SPREAD)),
  );
};

const selectBest: Check = async (device, length, shrink) => {
  const x = spread(device, length);
  for (const k of [100, Math.ceil(length / 1000)]) {
    const { values, indices } = topK(x, k);
    await expectRule(zip({ value: values, index: indices }), k, shrink, `The best ${k}`, ({ value, index }) =>
      index.lt(length).and(value.eq(index.mul(SPREAD))),
    );
    await expectRule(neighbours(values), k - 1, shrink, "The order", ({ earlier, later }) => earlier.gt(later));
    await expectValues(reduce(lazy.map(x, (item) => item.ge(values.at(k - 1)))), [k], "The items that are as good");
  }
  iota(device, length, { out: x });
  await expectValues(topK(x, 3).indices, [length - 1, length - 2, length - 3], "The best of rising items");
  await expectValues(argMax(x).indices, [length - 1], "argMax of rising items");
};

const uploadAndRead: Check = async (device, length, shrink) => {
  const words = new Uint32Array(length);
  for (let index = 0; index < length; index++) words[index] = index;
  const x = device.array(words);
  await expectRule(x, length, shrink, "The upload", (item, index) => item.eq(index));
  const read = await iota(device, length, { start: 7, out: x }).read();
  let right = 0;
  while (right < length && read[right] === right + 7) right++;
  expectEqual(right, length, "The number of items that were read right");
};

const growWithTheJob: Check = async (device, length) => {
  const calls = {
    sort,
    scan: (x) => scan(x),
    reduce: (x) => reduce(x),
    filter: (x) => filter(x, (item) => item.and(1).eq(0)),
    topK: (x) => topK(x, 1000),
  } satisfies Record<string, (x: ReturnType<typeof spread>) => unknown>;
  for (const [name, call] of Object.entries(calls)) {
    const sizes = [Math.floor(length / 10), length].map((items) =>
      device.scope(() => {
        const x = spread(device, items);
        return scratchBytesOf(device, () => call(x)) + device.memory().liveBytes;
      }),
    );
    await device.idle();
    // The pool rounds sizes up by as much as 3%.
    expectThat(itemAt(sizes, 1) <= 10.4 * itemAt(sizes, 0), `${name} takes ${sizes.join(" and then ")} bytes.`);
  }
  const most = mostItems(device, u32);
  expectError("limit", new RegExp(`limit of ${most}\\. Split`), () => iota(device, most + 1));
};

/** The cases of the huge tier. None holds more than about 25 GiB. */
export function hugeCases({ shrink = 1 }: CaseSettings): Case[] {
  const checks: [name: string, widest: DType, length: number, check: Check][] = [
    ["sort of the most keys", u32, MAX_LENGTH, sortKeys],
    ["sort of pairs", u32, PAST_MARKS, sortPairs(hash)],
    [
      "sort of pairs whose keys are mostly equal",
      u32,
      PAST_MARKS,
      sortPairs((index) => select(index.and(1023).eq(0), hash(index), 7)),
    ],
    [
      "sort of pairs with 64-bit keys",
      u64,
      PAST_MARKS,
      sortPairs((index) => hash(index).cast(u64).shl(29).add(index.and(3).cast(u64))),
    ],
    ["scan and reduce of the most words", u32, MAX_LENGTH, scanAndReduce],
    ["scan and reduce of the most bytes", u8, MAX_LENGTH, scanAndReduceBytes],
    ["filter of the most words", u32, MAX_LENGTH, filterMost],
    ["top-k of the most words", u32, MAX_LENGTH, selectBest],
    ["upload and read", u32, 2 ** 29 + 2 ** 20 + 1, uploadAndRead],
    ["memory at ten times a usual size, and the refusal past the limit", u32, 10 * 2 ** 24, growWithTheJob],
  ];
  return checks.map(([name, widest, length, check]) => ({
    name: `huge ${name}`,
    tiers: ["huge"],
    run: async (device) => check(device, Math.min(Math.ceil(length / shrink), mostItems(device, widest)), shrink),
  }));
}
