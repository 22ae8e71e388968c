// Histograms of every type, at the edges of their bins, and with every kind of counter.
import { range } from "@upsweep/collective";
import { f32, f64, i32, i64, itemAt, record, u16, u32, u64, u8 } from "@upsweep/core";
import type { Device, DeviceArray, ScalarType } from "@upsweep/core";
import { histogram, tune } from "@upsweep/device-primitives";
import {
  counted,
  expectEqual,
  expectError,
  expectItems,
  expectRejection,
  expectValues,
  generate,
  guarded,
  Items,
  leavesOf,
  randomItems,
  SCALAR_TYPES,
  zipped,
  type Case,
} from "../harness/index.ts";
import { histogramCounts, type Bins } from "../reference/histogram.ts";
import { convert, type Scalar } from "../reference/scalar-formats.ts";

const scalarsOf = (items: Items): Scalar[] => items.column(itemAt(leavesOf(items.dtype), 0));

async function check(device: Device, items: Items, bins: Bins, channels?: number, given?: DeviceArray): Promise<void> {
  const label = `${items.length} ${items.dtype.name} in ${Object.values(bins).join(" on ").slice(0, 80)}`;
  const counts = histogram(given ?? items.upload(device), { ...bins, channels });
  await expectItems(counts, Items.indices(histogramCounts(scalarsOf(items), bins, channels)), label);
}

/** The values of a type nearest to each of `values`, their neighbours, and some special and random ones. */
function around(dtype: ScalarType, values: readonly Scalar[]): Items {
  if (dtype.kind === "bool") return generate(dtype, 99);
  const leaf = itemAt(leavesOf(dtype), 0);
  const nearest = Items.of(
    dtype,
    values.map((value) => convert(value, dtype)).map((value) => (dtype.bytes === 8 ? value : Number(value))),
  );
  const items = generate(dtype, 5 * values.length + 200).with(0, generate(dtype, 100, "few"));
  for (const index of range(5 * values.length))
    items.setBits(200 + index, leaf, nearest.bits(Math.floor(index / 5), leaf) + BigInt((index % 5) - 2));
  return items;
}

const RANGES: readonly (readonly [number, Scalar, Scalar])[] = [
  [256, -1, 1],
  [1, 0, 1],
  [10, 0, 1],
  [7, -0.3, 0.4],
  [7, 0, 12],
  [6, -90, 90],
  [10, 0, 100],
  [256, 0, 256],
  [300, -1000, 70_000],
  [9, 1_000_000, 1_000_001],
  [50, 1.7e12, 1.7e12 + 333],
  [4, 0, 2 ** 32],
  [1, 0, 2 ** 64],
  [3, 0, 2n ** 64n],
  [5, -(2n ** 63n), 2n ** 63n],
  [11, 2n ** 62n + 1n, 2n ** 62n + 40n],
  [3, -1e-44, 2e-44],
  [5, -1e-320, 1e-322],
  [3, 1e-300, 3],
  [6, -Number.MAX_VALUE, Number.MAX_VALUE],
  [8, -1e39, 1e39],
];

function checkEven(device: Device, dtype: ScalarType, [bins, low, high]: (typeof RANGES)[number]): Promise<void> {
  const edgeAt = (bin: number): Scalar =>
    typeof high === "bigint"
      ? BigInt(low) + ((high - BigInt(low)) * BigInt(bin)) / BigInt(bins)
      : Number(low) * (1 - bin / bins) + high * (bin / bins);
  const sampled = range(Math.min(bins, 300) + 1).map((step) => Math.round((step * bins) / Math.min(bins, 300)));
  return check(device, around(dtype, sampled.map(edgeAt)), { bins, range: [low, high] });
}

const EDGES = [-Infinity, -1e30, -200, -0.1, 0, 1e-45, 0.5, 1, 2.5, 255, 256, 2n ** 53n + 1n, 2 ** 64, Infinity];

const typeCases = SCALAR_TYPES.map((dtype): Case => ({
  name: `histogram of ${dtype.name} next to every edge`,
  tiers: dtype === f32 || dtype === i64 ? ["core"] : [],
  async run(device) {
    tune(device, { bins: { words: 4 } });
    for (const even of RANGES) await checkEven(device, dtype, even);
    for (const edges of [EDGES, EDGES.slice(3, 9), [0.25, 0.75]]) await check(device, around(dtype, EDGES), { edges });
    const edges = dtype.kind === "bool" ? [0, 1] : [0, 1, 7, 100];
    const items = around(dtype, edges);
    const onDevice = Items.of(dtype, dtype.kind === "bool" ? [false, true] : edges).upload(device);
    const counts = histogram(items.upload(device), { edges: onDevice });
    await expectItems(counts, Items.indices(histogramCounts(scalarsOf(items), { edges })), "With device edges");
  },
}));

const BYTES: Bins = { bins: 256, range: [0, 256] };

const otherCases: Case[] = [
  {
    name: "histogram with uneven integer bins",
    async run(device) {
      const items = device.array([2, 6, 7, 2, 3, 0, 2, 2, 6, 999], { dtype: i32 });
      await expectValues(histogram(items, { bins: 7, range: [0, 12] }), [1, 5, 0, 2, 1, 0, 0]);
    },
  },
  {
    name: "histogram with many, few and sampled counters",
    tiers: ["core", "paths"],
    async run(device) {
      for (const counterWords of [4096, 1024, 64]) {
        tune(device, { bins: { counterWords, words: 4, groups: 3 } });
        for (const distribution of ["random", "few", "equal"] as const)
          await check(device, generate(u16, 9003, distribution), { bins: 256, range: [0, 2 ** 16] });
      }
    },
  },
  {
    name: "histogram with a million bins",
    async run(device) {
      await check(device, generate(u32, 20_001), { bins: 2 ** 20, range: [0, 2 ** 32] });
      await check(device, Items.indices(range(20_001).fill(77)), { bins: 1_000_003, range: [0, 1_000_003] });
      await checkEven(device, f32, [40_001, -0.7, 3]);
    },
  },
  {
    name: "histogram of channels, records and zips",
    async run(device) {
      for (const channels of [1, 3, 4, 50]) await check(device, generate(u8, 36_000), BYTES, channels);
      await check(device, generate(i32, 300, "small"), { bins: 20, range: [-(2 ** 33), 2 ** 33] }, 2);
      expectEqual(histogram(device.empty(u8, [0, 3]), { ...BYTES, channels: 3 }).shape.join(), "3,256", "The shape");
      const pixels = generate(record(Object.fromEntries(range(12).map((field) => [`band${field}`, u8]))), 1501);
      const expected = Items.indices(histogramCounts(Array.from(pixels.bytes), BYTES, 12));
      await expectItems(histogram(pixels.upload(device), BYTES), expected, "Of records");
      await expectItems(histogram(zipped(device, pixels), BYTES), expected, "Of a zip");
    },
  },
  {
    name: "histogram of views, counted and empty arrays, and into out",
    async run(device) {
      const items = generate(u8, 20_000);
      await check(device, items, BYTES, undefined, guarded(device, items, 3).view);
      for (const count of [0, 1, 17_001])
        await check(device, items.slice(0, count), BYTES, undefined, counted(items.upload(device), count));
      await check(device, items.slice(0, 0), BYTES);
      const out = guarded(device, randomItems(u32, 256), 5);
      histogram(items.upload(device), { ...BYTES, out: out.view });
      await out.expect(Items.indices(histogramCounts(scalarsOf(items), BYTES)));

      const own = Items.indices([2, 0, 2, 1]).upload(device);
      await expectValues(histogram(own, { bins: 4, range: [0, 4], out: own }), [1, 1, 2, 0], "In place");
      const edges = Items.indices([0, 2, 9]).upload(device);
      await expectValues(histogram(own, { edges, out: edges.slice(1) }), [3, 1], "Over its edges");
    },
  },
  {
    name: "histogram refuses bad bins",
    async run(device) {
      const x = device.array([1, 2, 3], { dtype: f32 });
      for (const [low, high] of [
        [1, 1],
        [2, 1],
        [0, Infinity],
        [NaN, 1],
      ] as const)
        expectError("argument", /range must be/, () => histogram(x, { bins: 2, range: [low, high] }));
      for (const bins of [0, 1.5, NaN]) expectError("argument", /bins/, () => histogram(x, { bins, range: [0, 1] }));
      expectError("limit", /limit/, () => histogram(x, { bins: 2 ** 32, range: [0, 1] }));
      expectError("argument", /two or more/, () => histogram(x, { edges: [1] }));
      expectError("dtype", /edges are f64/, () => histogram(x, { edges: device.array([1, 2]) }));
      expectError("shape", /2 channels/, () => histogram(x, { edges: [0, 1], channels: 2 }));
      expectError("dtype", /differ/, () => histogram(device.empty(record({ a: u8, b: f32 }), 1), BYTES));
      for (const last of [1, 0.5, NaN]) {
        expectError("argument", /edges\[2\]/, () => histogram(x, { edges: [0, 1, last] }));
        const counts = histogram(x, { edges: device.array([0, 1, last], { dtype: f32 }) });
        await expectRejection("argument", /edges\[2\]/, counts.read());
        await expectRejection("argument", /edges\[2\]/, device.idle());
      }
    },
  },
  {
    name: "histogram of long inputs and millions of bins",
    tiers: ["large"],
    async run(device) {
      for (const dtype of [f32, f64, u64]) await checkEven(device, dtype, [9_000_001, -3, 1e12]);
      const ramp = Items.of(
        f32,
        range(2 ** 19).map((index) => Math.sin(index)),
      );
      for (const bins of [256, 5000, 3_000_000]) await check(device, ramp, { bins, range: [-1, 1] });
      const zeros = device.array(new Float32Array(2 ** 24 + 1));
      for (const bins of [2, 2 ** 22]) {
        const counts = histogram(zeros, { bins, range: [-1, 1] });
        await expectValues(counts.slice(bins / 2 - 1, bins / 2 + 1), [0, zeros.length]);
      }
    },
  },
];

/** Cases that compare results with the serial reference. */
export function histogramCases(): Case[] {
  return [...typeCases, ...otherCases];
}
