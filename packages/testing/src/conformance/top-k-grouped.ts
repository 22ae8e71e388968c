// Top-k along any axis, and in segments.
import { range } from "@upsweep/collective";
import { f32, f64, i16, itemAt, record, shapeLength, u32, u64, u8 } from "@upsweep/core";
import type { Device, DeviceArray, Shape } from "@upsweep/core";
import { topK, topKByKey, tune, type Segments } from "@upsweep/device-primitives";
import {
  counted,
  dirtyPool,
  DISTRIBUTIONS,
  expectEqual,
  expectError,
  expectItems,
  expectRejection,
  expectValues,
  generate,
  guarded,
  Items,
  plannedLaunches,
  zipped,
  type Case,
} from "../harness/index.ts";
import { topKIndices, type TopKOrder } from "../reference/top-k.ts";
import { onEveryPath, TOP_K_PATHS } from "./top-k-checks.ts";

const Hit = record({ group: u8, score: f32, id: u64, tag: i16 });
const Wide = record(Object.fromEntries(range(20).map((index) => [`field${index}`, u32])));

interface Trial extends Omit<TopKOrder, "fields"> {
  /** With these, the call is `topKByKey`. */
  readonly values?: Items;
}

async function checkAxis(device: Device, keys: Items, shape: Shape, axis: number, k: number, trial: Trial = {}) {
  const { values, ...order } = trial;
  const [length, inner] = [itemAt(shape, axis), shapeLength(shape.slice(axis + 1))];
  const wanted = Math.min(k, length);
  const [indices, origins]: [number[], number[]] = [[], []];
  for (const line of range(keys.length / length)) {
    const placeOf = (at: number, extent: number): number =>
      (line - (line % inner)) * extent + (line % inner) + at * inner;
    const own = keys.gather(range(length).map((at) => placeOf(at, length)));
    itemAt(topKIndices(own, 1, k, order), 0).forEach((index, place) => {
      [indices[placeOf(place, wanted)], origins[placeOf(place, wanted)]] = [index, placeOf(index, length)];
    });
  }
  const label = `${keys.dtype.name} [${shape.join()}], axis ${axis}, k ${k}`;
  const [x, options] = [keys.upload(device).reshape(shape), { ...order, axis }];
  if (values !== undefined)
    return expectItems(
      topKByKey(x, values.upload(device).reshape(shape), k, options).values,
      values.gather(origins),
      label,
    );
  const result = topK(x, k, options);
  expectEqual(result.values.shape.join(), shape.with(axis, wanted).join(), `${label}: the shape`);
  await expectItems(result.indices, Items.indices(indices), `${label}: indices`);
  return expectItems(result.values, keys.gather(origins), `${label}: values`);
}

type Span = readonly [begin: number, end: number];

const upload = (device: Device, values: readonly number[]) => Items.indices(values).upload(device);

function offsetsOf(lengths: readonly number[], start = 0): number[] {
  let end = start;
  return [start, ...lengths.map((length) => (end += length))];
}

const spansOf = (offsets: readonly number[]): Span[] => offsets.slice(1).map((end, at) => [itemAt(offsets, at), end]);

interface RaggedTrial extends Trial {
  readonly k: number | readonly number[];
  readonly capacity?: number;
  /** The keys and the segments on the device, where those are not plain uploads. */
  readonly given?: DeviceArray;
  readonly segments?: Segments;
}

/** `parts` are offsets, or ranges. */
async function checkRagged(device: Device, keys: Items, parts: number[] | { ranges: Span[] }, trial: RaggedTrial) {
  const { k, values, given = keys.upload(device), ...rest } = trial;
  const spans = "ranges" in parts ? parts.ranges : spansOf(parts);
  const side = (which: 0 | 1) =>
    upload(
      device,
      spans.map((span) => span[which]),
    );
  const segments = "ranges" in parts ? { begins: side(0), ends: side(1) } : upload(device, parts);
  const chosen = spans.map((span, at) =>
    topKIndices(keys.slice(...span), 1, typeof k === "number" ? k : itemAt(k, at), trial).flat(),
  );
  const origins = spans.flatMap(([begin], at) => itemAt(chosen, at).map((index) => begin + index));
  const label = `${keys.length} ${keys.dtype.name} in ${spans.length} segments, k ${String(k).slice(0, 30)}`;
  const [ks, options] = [typeof k === "number" ? k : upload(device, k), { segments, ...rest }];
  if (values !== undefined)
    return expectItems(topKByKey(given, values.upload(device), ks, options).values, values.gather(origins), label);
  const result = topK(given, ks, options);
  await expectItems(result.offsets, Items.indices(offsetsOf(chosen.map(({ length }) => length))), `${label}: offsets`);
  await expectItems(result.indices, Items.indices(chosen.flat()), `${label}: indices`);
  return expectItems(result.values, keys.gather(origins), `${label}: values`);
}

/** Empty ones, those at each limit between kernels, more short ones than a workgroup has threads, and long ones. */
const MIXED = offsetsOf(
  [0, 1, 64, 65, 0, 256, 257, 16_001, ...range(300).map((at) => at % 23), 1024, 1025, 2500, 0],
  5,
);
const MIXED_LENGTH = itemAt(MIXED, MIXED.length - 1) + 7;
const MIXED_KS = MIXED.slice(1).map(
  (_, at) => itemAt([3, 0, 2 ** 32 - 1, 1, 700, 40], at % 6) + Number(at === 7) * 900,
);

const pathCases = Object.entries(TOP_K_PATHS).flatMap(([path, tuning], index): Case[] => [
  {
    name: `topK of columns by ${path}`,
    tiers: index % 2 === 1 ? ["core", "paths"] : [],
    async run(device) {
      tune(device, { topK: tuning });
      await checkAxis(device, generate(f32, 2 * 2501 * 3, "few"), [2, 2501, 3], 1, 4);
      await checkAxis(device, generate(f32, 300 * 5), [300, 5], 0, 100);
    },
  },
  {
    name: `topK of segments by ${path}`,
    tiers: index % 2 === 1 ? ["core", "paths"] : [],
    async run(device) {
      tune(device, { topK: tuning });
      // The whole device shares only a segment that wants many items.
      const trial = "fillingLines" in tuning ? { k: MIXED_KS, sorted: false } : { k: 5 };
      for (const distribution of DISTRIBUTIONS)
        await checkRagged(device, generate(f32, MIXED_LENGTH, distribution), MIXED, trial);
    },
  },
]);

const otherCases: Case[] = [
  {
    name: "topK along each axis of short lines",
    tiers: ["core", "paths"],
    async run(device) {
      for (const shape of [
        [3, 701],
        [5, 64, 7],
        [2, 1, 3, 1],
      ]) {
        const keys = generate(f32, shapeLength(shape), "few");
        for (const axis of shape.keys())
          for (const sorted of [true, false]) await checkAxis(device, keys, shape, axis, 2, { sorted });
      }
      expectEqual(topK(device.empty(u32, [4, 0, 3]), 2, { axis: -3 }).values.shape.join(), "2,0,3", "The shape");
      expectError("argument", /no axis 2/, () => topK(device.empty(u32, [4, 3]), 2, { axis: 2 }));
    },
  },
  {
    name: "topK of columns of other types, with values and a large k",
    async run(device) {
      await onEveryPath(device, async () => {
        await checkAxis(device, generate(u8, 9000), [4500, 2], 0, 3, { values: generate(Hit, 9000), smallest: true });
        await checkAxis(device, generate(Hit, 1200, "few"), [3, 100, 4], 1, 70, { values: generate(u8, 1200) });
        await checkAxis(device, generate(f64, 4400), [2200, 2], 0, 2100, { nans: "last" });
      });
    },
  },
  {
    name: "topK of segments of other types, with values and a k for each",
    async run(device) {
      // A zip has no padding to carry over.
      const hits = Items.of(Hit, generate(Hit, MIXED_LENGTH, "few").values());
      const bytes = generate(u8, MIXED_LENGTH);
      await onEveryPath(device, async () => {
        await checkRagged(device, bytes, MIXED, { k: MIXED_KS, values: hits, smallest: true });
        await checkRagged(device, hits, MIXED, { k: 9, given: zipped(device, hits) });
        await checkRagged(device, bytes, MIXED, { k: 2100, given: guarded(device, bytes, 3).view });
      });
      await checkRagged(device, generate(Wide, 1500, "small"), [0, 9, 60, 300, 1500], { k: 4 });
    },
  },
  {
    name: "topK of overlapping ranges, whose best items lie at their ends",
    async run(device) {
      const ranges = [0, 1, 31, 32, 1023, 1025].map((cut): Span => [cut, 40_000 - cut]);
      const shapes = [(at: number) => at, (at: number) => 40_000 - at, (at: number) => Math.abs(at - 20_000)];
      await onEveryPath(device, async () => {
        for (const shape of shapes) {
          const keys = Items.indices(range(40_000).map(shape));
          await checkRagged(device, keys, { ranges: [...ranges, [7, 9], [3, 3]] }, { k: 3 });
        }
      });
      tune(device, { topK: TOP_K_PATHS["the whole device"] });
      const many = { ranges: range(9).map((at): Span => [at, 2000 - at]) };
      await checkRagged(device, generate(f32, 2000), many, { k: 1500 });
      await checkRagged(device, generate(f32, 2000), many, { k: range(9).fill(1500), capacity: 13_500 });
    },
  },
  {
    name: "topK of segments with counts, a decomposer, out and dirty scratch",
    async run(device) {
      const keys = generate(u32, MIXED_LENGTH);
      await onEveryPath(device, async () => {
        const [x, segments] = [keys.upload(device), upload(device, MIXED)];
        dirtyPool(device, () => topK(x, 40, { segments }));
        await checkRagged(device, keys, MIXED, { k: 40, given: x, segments });
        const part = { given: counted(x, itemAt(MIXED, 9)), segments: counted(segments, 10) };
        for (const k of [6, 3000]) await checkRagged(device, keys, MIXED.slice(0, 10), { k, ...part });
        const ids = upload(device, range(MIXED_LENGTH));
        const viaTable = topKByKey(ids, x, 6, { segments, by: (id) => x.at(id) });
        await expectItems(viaTable.values, await Items.read(topK(x, 6, { segments }).values), "By a table");
      });
      const [x, segments] = [upload(device, [4, 9, 1, 7, 8]), upload(device, [0, 3, 3, 5])];
      await expectValues(topK(x, 1, { segments, out: { values: x, offsets: segments } }).values, [9, 8]);
      await expectValues(x, [9, 8, 1, 7, 8]);
      await expectValues(segments, [0, 1, 1, 2]);
      for (const offsets of [[0], [0, 0, 0]]) await checkRagged(device, keys.slice(0, 0), offsets, { k: 2 });
      await checkRagged(device, keys, MIXED, { k: 0 });
    },
  },
  {
    name: "topK takes as many dispatches for few segments as for many",
    run(device) {
      const dispatches = (segments: number): number =>
        plannedLaunches(device, () =>
          topK(device.empty(f32, 2 ** 22), 8, { segments: device.empty(u32, segments + 1) }),
        ).length;
      expectEqual(dispatches(2 ** 21), dispatches(2 ** 18), "The dispatches");
    },
  },
  {
    name: "topK refuses bad segments, ks and capacities",
    async run(device) {
      const [x, segments] = [upload(device, [4, 9, 1, 7, 8]), upload(device, [0, 3, 5])];
      const long = generate(u32, 3000).upload(device);
      expectError("shape", /one k for each/, () => topK(x, upload(device, [1]), { segments }));
      expectError("argument", /capacity must be/, () => topK(x, 1, { segments, capacity: -1 }));
      for (const [code, pattern, call] of [
        ["argument", /offset 6/, () => topK(x, 2, { segments: upload(device, [0, 6]) })],
        ["argument", /at least 4 items.*room for 3/, () => topK(x, 2, { segments, capacity: 3 })],
        ["argument", /room for 2100/, () => topK(long, 3000, { segments: upload(device, [0, 3000]), capacity: 2100 })],
        ["argument", /room for 0/, () => topK(x, 2, { segments, capacity: 0 })],
        ["shape", /unequal counts/, () => topK(x, counted(upload(device, [1, 1]), 1), { segments })],
      ] as const) {
        const result = call();
        for (const array of [result.values, result.offsets]) await expectRejection(code, pattern, array.read());
        await expectRejection(code, pattern, device.idle());
      }
    },
  },
  {
    name: "topK of long columns and segments with the default tuning",
    tiers: ["large"],
    async run(device) {
      const keys = generate(f32, 3 * (2 ** 18 + 1));
      const offsets = offsetsOf([400_001, ...range(5000).map((at) => Math.floor(30_000 / (at + 1)))]);
      for (const k of [16, 3000]) {
        await checkAxis(device, keys, [2 ** 18 + 1, 3], 0, k);
        await checkRagged(device, keys, offsets, { k });
      }
      await checkAxis(device, keys, [3, 2 ** 18 + 1], 0, 2);
    },
  },
];

/** Cases that compare results with the serial reference. */
export function groupedTopKCases(): Case[] {
  return [...pathCases, ...otherCases];
}
