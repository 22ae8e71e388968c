// Lazy arrays: every primitive reads one as it would read the same items in memory.
import { range, sum } from "@upsweep/collective";
import { f32, itemAt, u32, u64, u8, zip, type Device, type DeviceArray, type IndexArray } from "@upsweep/core";
import * as primitives from "@upsweep/device-primitives";
import { copy, lazy, map, reduce, scan, sort } from "@upsweep/device-primitives";
import { uniform, type U32 } from "@upsweep/kernel";
import * as check from "../harness/index.ts";
import { expectError, expectItems, expectRejection, expectValues, Items, type Case } from "../harness/index.ts";
import { indicesOn, randomIndices } from "./index-inputs.ts";

const isOdd = (item: U32) => item.and(1).eq(1);
const byValue = { compare: (a: U32, b: U32) => a.lt(b) };
const pair = ({ keys, values }: { keys: DeviceArray; values: DeviceArray }) => [keys, values];

/** `x` holds small numbers and `sorted` ascends. `out` is given where the result may replace an input. */
type Use = (x: IndexArray, sorted: IndexArray, out?: IndexArray) => DeviceArray[];

const USES: Readonly<Record<string, Use>> = {
  reductions: (x) => [reduce(x), reduce(x, (_, b) => b, { initial: 0 }), primitives.argMax(x).indices],
  scans: (x, _, out) => [scan(x, sum, { reverse: true }), scan(x, sum, { out })],
  "radix sorts": (x, sorted, out) => [
    primitives.argsort(x),
    ...pair(primitives.sortByKey(x, sorted)),
    sort(x, { out }),
  ],
  "merge sorts": (x, sorted, out) => [...pair(primitives.sortByKey(x, sorted, byValue)), sort(x, { ...byValue, out })],
  "top-k": (x, sorted) => [primitives.topK(x, 5).indices, ...pair(primitives.topKByKey(x, sorted, 70))],
  filters: (x, sorted, out) => [
    primitives.where(x),
    primitives.findIndex(x, isOdd),
    ...primitives.partition(x, isOdd),
    primitives.filter(sorted, x),
    primitives.filter(x, isOdd, { out }),
  ],
  runs: (x, sorted, out) => [
    ...pair(primitives.reduceByKey(sorted, x)),
    ...pair(primitives.uniqueByKey(sorted, x)),
    primitives.runLengthEncode(sorted).lengths,
    primitives.runLengthDecode(sorted, x, { capacity: 16 * x.length }),
    primitives.scanByKey(sorted, x, sum, { out }),
  ],
  "merges and searches": (x, sorted, out) => [
    ...pair(primitives.mergeByKey(sorted, x, sorted, x)),
    primitives.setUnion(sorted, sorted),
    primitives.lowerBound(sorted, x, { out }),
  ],
  "axes and segments": (x, sorted) => {
    const segments = lazy.iota(x.device, 10, { step: 9 });
    const grid = lazy.gather(x, lazy.iota(x.device, [10, 9]));
    return [
      ...[{ axis: 0 }, { axis: 1 }].flatMap((axis) => [
        reduce(grid, sum, axis),
        scan(grid, sum, axis),
        sort(grid, axis),
        primitives.topK(grid, 3, axis).values,
      ]),
      reduce(x, sum, { segments }),
      scan(x, sum, { segments }),
      ...pair(primitives.sortByKey(x, sorted, { segments })),
    ];
  },
  histograms: (x) => [primitives.histogram(x, { bins: 8, range: [0, 16] })],
  "maps and scatters": (x, sorted, out) => [
    primitives.gather(sorted, x),
    primitives.scatter(sorted, x),
    primitives.adjacentDifference(x),
    map(x, (item, index) => item.add(index), { out, dtype: u32 }),
  ],
};

/** Lazy forms of the items of `stored`. */
const FORMS: Readonly<Record<string, (stored: IndexArray) => IndexArray>> = {
  "a map": (stored) => lazy.map(stored, (item) => item.xor(5).xor(5)),
  "a gather with a count": (stored) => {
    const count = stored.length - 9;
    // Past the count the indices are out of range.
    const indices = range(stored.length).map((index) => (index < count ? index : 2 ** 30));
    return lazy.gather(stored, check.counted(indicesOn(stored.device, indices), count));
  },
  "a map of more columns than bindings": (stored) => {
    const columns = range(9).map((index) => [`column${index}`, index === 0 ? stored : copy(stored)] as const);
    return lazy.map(zip(Object.fromEntries(columns)), (item) => Object.values(item).reduce((a, b) => a.max(b)));
  },
};

function useCase([title, use]: [string, Use]): Case {
  return {
    name: `lazy arrays in ${title}`,
    tiers: title === "reductions" ? ["core", "paths"] : [],
    async run(device) {
      for (const [form, formOf] of Object.entries(FORMS)) {
        for (const length of [100, 9001]) {
          const host = [randomIndices(length, 16), range(length).map((index) => index >> 2)] as const;
          const [x, sorted] = [indicesOn(device, host[0]), indicesOn(device, host[1])];
          const [lazyX, lazySorted] = [formOf(x), formOf(sorted)];
          const valid = (array: IndexArray) => (lazyX.deviceCount === undefined ? array : array.withCount(lazyX.count));
          const expected = await Promise.all(use(valid(x), valid(sorted)).map((array) => Items.read(array)));
          for (const [index, found] of use(lazyX, lazySorted, x).entries()) {
            await expectItems(found, itemAt(expected, index), `Result ${index} for ${form} of ${length} items`);
          }
        }
      }
    },
  };
}

async function fusesAndNests(device: Device): Promise<void> {
  const length = 20_000;
  const x = device.array(Float32Array.from(range(length), (index) => index % 4));
  const products = lazy.map(lazy.zip({ x, y: lazy.iota(device, length, { dtype: f32, step: 0, start: 2 }) }), (item) =>
    item.x.mul(item.y),
  );
  await expectValues(reduce(products), [3 * length]);
  const scratch = check.scratchBytesOf(device, () => reduce(products));
  check.expectThat(scratch < length / 2, `A fused dot product takes ${scratch} bytes of scratch.`);

  const squares = lazy.map(lazy.iota(device, [6, 4], { dtype: u8 }), (item, index) =>
    item.cast(u64).mul(index.cast(u64)),
  );
  await expectValues(squares.slice(2, 3), [64, 81, 100, 121]);
  const picked = lazy.gather(squares.reshape([24]).slice(3), indicesOn(device, [2, 0, 20, 1])).slice(1);
  await expectValues(zip({ picked, plain: x.slice(1, 4) }).slice(1), [
    { picked: 529, plain: 2 },
    { picked: 16, plain: 3 },
  ]);
  await expectValues(
    map(indicesOn(device, [2, 0]), (index) => picked.at(index)),
    [16, 9],
  );
  const counted = device.scope(() => check.counted(lazy.iota(device, 10), 7).slice(4));
  await expectValues(counted, [4, 5, 6]);
  const kept = device.scope(() =>
    lazy.map(primitives.filter(indicesOn(device, [1, 2, 3]), isOdd), (item, index) => item.add(index)),
  );
  await expectValues(kept.slice(1), [4]);
}

async function takesValuesWhenDocumented(device: Device): Promise<void> {
  const [x, table, scale] = [indicesOn(device, [0, 1]), indicesOn(device, [10, 20]), uniform(2)];
  let shift = 1;
  const mapped = lazy.map(x, (item) => table.at(item).mul(scale).add(shift));
  const before = mapped.read();
  shift = 100;
  scale.set(3);
  x.write([1, 0]);
  table.write([30, 40]);
  check.expectEqual(
    check.compilationsOf(device, () => copy(mapped)),
    0,
    "The number of compilations",
  );
  await expectValues(mapped, [121, 91]);
  check.expectEqual((await before).join(), "21,41", "The earlier read");
  await expectValues(scan(mapped, sum, { out: table }), [121, 212]);
  table.dispose();
  check.expectThat(mapped.disposed, "A lazy array outlives what it reads.");
  expectError("disposed", /disposed/, () => reduce(mapped));
}

async function refusesAndFails(device: Device): Promise<void> {
  const x = indicesOn(device, [1, 7, 2]);
  const doubled = lazy.map(x, (item) => item.mul(2));
  expectError("argument", /out is lazy/, () => scan(x, sum, { out: doubled }));
  expectError("argument", /out is lazy/, () => copy(zip({ a: x, b: x }), { out: zip({ a: copy(x), b: doubled }) }));
  expectError("argument", /lazy/, () => doubled.write([1, 2, 3]));
  expectError("argument", /count is lazy/, () => x.withCount(doubled.slice(0, 1)));
  expectError("argument", /lazy/, () => primitives.sortDoubleBuffer([doubled, copy(x)]));
  const faulty = [
    lazy.gather(x, x),
    lazy.map(x, (item) => x.at(item)),
    lazy.map(primitives.gather(x, x), (item) => item),
  ];
  for (const array of [...faulty, ...faulty]) await expectRejection("argument", /index 7/, reduce(array).read());
  await expectValues(itemAt(faulty, 0).slice(2), [2]);
  const unequal = lazy.map(zip({ a: check.counted(x, 1), b: check.counted(x, 2) }), (item) => item.a);
  await expectRejection("shape", /unequal counts/, unequal.slice(0).read());
  await expectRejection("argument", /past/, lazy.gather(check.counted(x, 9), x.slice(0, 1)).read());
  await expectValues(
    lazy.map(x, () => 4, { dtype: u32 }),
    [4, 4, 4],
  );
}

/** The cases of lazy arrays. */
export function lazyCases(): Case[] {
  return [
    ...Object.entries(USES).map(useCase),
    { name: "lazy arrays nest, zip, slice and take no memory", tiers: ["core"], run: fusesAndNests },
    {
      name: "lazy arrays fix numbers when made, and take uniforms and arrays when read",
      run: takesValuesWhenDocumented,
    },
    { name: "lazy arrays are refused as targets, and pass on failures", run: refusesAndFails },
  ];
}
