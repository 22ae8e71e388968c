// The rows of elementwise functions, which are held to a copy, and of gathers and scatters, which are held to PyTorch.
import {
  adjacentDifference,
  copy,
  f32,
  fill,
  forEach,
  gather,
  iota,
  lazy,
  map,
  reduce,
  scatter,
  sum,
  u32,
  zip,
  type IndexArray,
} from "upsweep";
import { checkKept, expectThat } from "./checks.ts";
import { indices, input, keys, narrow, reals, type Trial } from "./inputs.ts";
import type { Workload } from "./random.ts";
import { row, streaming, type Row } from "./row.ts";

const RANDOM_ACCESS = { targets: { opencl: 1, webgpu: 1 }, torch: true };

/** Random indices, some of them equal. */
const places = input(u32, (workload) => keys.host(workload).map((key) => key % workload.length));

/** Every index once, in random order. */
const shuffled = input(u32, (workload) => {
  const [order, random] = [indices.host(workload).slice(), keys.host(workload)];
  for (let index = 1; index < order.length; index++) {
    const other = (random[index] ?? 0) % (index + 1);
    order[index] = order[other] ?? 0;
    order[other] = index;
  }
  return order;
});

/** Ranges that lie end to end and have 1, 2, 3 and so on up to 127 items, over and over. */
const rangeStarts = input(u32, ({ length }) => {
  const starts: number[] = [];
  for (let start = 0, size = 0; start < length; start += (size++ % 127) + 1) starts.push(start);
  return Uint32Array.from(starts);
});
const rangeLengths = input(u32, (workload) =>
  rangeStarts.host(workload).map((start, index, starts) => (starts[index + 1] ?? workload.length) - start),
);

const blank = ({ device, workload }: Trial): IndexArray => device.empty(u32, workload.length);

/** A row whose result has as many items as the workload, each of which `itemsOf` tells. */
function itemwise(
  name: string,
  peer: Partial<Row>,
  call: (trial: Trial) => IndexArray,
  itemsOf: (workload: Workload) => (index: number) => number | undefined,
): Row {
  return row({
    ...peer,
    name,
    call,
    check: async (result, workload) => checkKept(await result.read(), workload.length, () => true, itemsOf(workload)),
  });
}

/** For a result whose item at each index follows from the keys. */
const fromKeys = (itemOf: (items: Uint32Array, index: number) => number) => (workload: Workload) => {
  const items = keys.host(workload);
  return (index: number) => itemOf(items, index) >>> 0;
};

/** For what a serial loop leaves in zeros. */
const scattering = (to: typeof places, combine: (held: number, item: number) => number) => (workload: Workload) => {
  const [items, result] = [narrow.host(workload), new Uint32Array(workload.length)];
  to.host(workload).forEach((place, index) => (result[place] = combine(result[place] ?? 0, items[index] ?? 0)));
  return (index: number) => result[index];
};

const same = fromKeys((items, index) => items[index] ?? 0);

/** In the order of the table. */
export const MAP_ROWS: readonly Row[] = [
  itemwise(
    "map-u32",
    streaming(2),
    (trial) => map(keys.on(trial), (key, index) => key.xor(index)),
    fromKeys((items, index) => (items[index] ?? 0) ^ index),
  ),
  itemwise(
    "fill-u32",
    streaming(1),
    (trial) => fill(blank(trial), 7),
    () => () => 7,
  ),
  itemwise(
    "iota-u32",
    streaming(1),
    ({ device, workload }) => iota(device, workload.length),
    () => (index) => index,
  ),
  itemwise(
    "adjacent-difference-u32",
    streaming(2),
    (trial) => adjacentDifference(keys.on(trial)),
    fromKeys((items, index) => (items[index] ?? 0) - (items[index - 1] ?? 0)),
  ),
  itemwise(
    "for-each-store-u32",
    streaming(2),
    (trial) => {
      const out = blank(trial);
      forEach(keys.on(trial), (key, index, k) => k.store(out, index, key));
      return out;
    },
    same,
  ),
  itemwise(
    "copy-ranges-len64",
    streaming(2 + 3 / 64),
    (trial) => {
      const ranges = { from: rangeStarts.on(trial), to: rangeStarts.on(trial), lengths: rangeLengths.on(trial) };
      return copy(keys.on(trial), { out: blank(trial), ranges });
    },
    same,
  ),
  row({
    name: "dot-f32-fused",
    ...streaming(2),
    call: (trial) =>
      reduce(lazy.map(zip({ x: reals.on(trial), y: narrow.on(trial) }), ({ x, y }) => x.mul(y.cast(f32)))),
    async check(result, workload) {
      const weights = narrow.host(workload);
      let [exact, magnitude] = [0, 0];
      reals.host(workload).forEach((item, index) => {
        exact += item * (weights[index] ?? 0);
        magnitude += Math.abs(item * (weights[index] ?? 0));
      });
      // A CPU adds tens of thousands of items in a row.
      const tolerance = 2 ** -16 * magnitude;
      expectThat(Math.abs(((await result.read())[0] ?? NaN) - exact) <= tolerance, "a wrong dot product");
    },
  }),
  itemwise(
    "gather-u32",
    RANDOM_ACCESS,
    (trial) => gather(keys.on(trial), places.on(trial)),
    (workload) => {
      const [items, from] = [keys.host(workload), places.host(workload)];
      return (index) => items[from[index] ?? 0];
    },
  ),
  itemwise(
    "scatter-u32-unique",
    RANDOM_ACCESS,
    (trial) => scatter(narrow.on(trial), shuffled.on(trial), { out: blank(trial), unique: true }),
    scattering(shuffled, (_, item) => item),
  ),
  itemwise(
    "scatter-u32-last-wins",
    RANDOM_ACCESS,
    (trial) => scatter(narrow.on(trial), places.on(trial)),
    scattering(places, (_, item) => item),
  ),
  itemwise(
    "scatter-u32-sum",
    RANDOM_ACCESS,
    (trial) => scatter(narrow.on(trial), places.on(trial), { op: sum }),
    scattering(places, (held, item) => held + item),
  ),
];
