// The rows whose input is sorted.
import {
  f32,
  lowerBound,
  merge,
  mergeByKey,
  setDifference,
  setIntersection,
  setUnion,
  u32,
  upperBound,
  type DeviceArray,
  type DType,
} from "upsweep";
import { checkSorted, checkStable, expectThat } from "./checks.ts";
import { indices, input, keys, reals } from "./inputs.ts";
import { row, type Row } from "./row.ts";

const STREAMING = { opencl: 0.7, webgpu: 0.7 };

/** Two sorted halves that each rise by random steps from 0 to 3. */
const sortedHalves = input(u32, (workload) => {
  const items = keys.host(workload).slice();
  for (let index = 0, sum = 0; index < items.length; index++) {
    if (index === items.length >> 1) sum = 0;
    items[index] = sum += (items[index] ?? 0) & 3;
  }
  return items;
});

/** Even steps from -1 to 1. */
const ramp = input(f32, ({ length }) => new Float32Array(length).map((_, index) => (2 * index) / length - 1));

const halvesOf = <D extends DType>(x: DeviceArray<D>) => [x.slice(0, x.length >> 1), x.slice(x.length >> 1)] as const;

/** `share` is about how many items the result has for each item of uniform input. */
function setRow(
  name: string,
  operation: typeof setUnion,
  share: number,
  keeps: (inA: boolean, inB: boolean) => boolean,
): Row {
  return row({
    name,
    targets: STREAMING,
    like: { row: "copy-u32", times: (1 + share) / 2 },
    call: (trial) => operation(...halvesOf(sortedHalves.on(trial))),
    async check(result, workload) {
      const [items, found] = [sortedHalves.host(workload), await result.read()];
      const sides = new Uint8Array(2 * items.length + 4);
      items.forEach((item, index) => (sides[item] = (sides[item] ?? 0) | (index < items.length >> 1 ? 1 : 2)));
      let count = 0;
      sides.forEach((side, item) => {
        if (keeps((side & 1) !== 0, side >= 2)) expectThat(found[count++] === item, "not the set's next item");
      });
      expectThat(found.length === count, `${found.length} items`);
    },
  });
}

function searchRow(name: string, search: typeof lowerBound, isBefore: (item: number, needle: number) => boolean): Row {
  return row({
    name,
    targets: { opencl: 1, webgpu: 1 },
    torch: true,
    call: (trial) => search(ramp.on(trial), reals.on(trial)),
    async check(result, workload) {
      const [items, bounds] = [ramp.host(workload), await result.read()];
      const isRight = (needle: number, index: number): boolean => {
        const bound = bounds[index] ?? Infinity;
        return (
          bound <= items.length &&
          isBefore(items[bound - 1] ?? -Infinity, needle) &&
          !isBefore(items[bound] ?? Infinity, needle)
        );
      };
      expectThat(reals.host(workload).every(isRight), "a wrong bound");
    },
  });
}

/** The rows of merges, sets and searches. */
export const MERGE_ROWS: readonly Row[] = [
  row({
    name: "merge-u32",
    targets: STREAMING,
    like: { row: "copy-u32", times: 1 },
    call: (trial) => merge(...halvesOf(sortedHalves.on(trial))),
    check: async (merged, workload) => checkSorted(sortedHalves.host(workload), await merged.read()),
  }),
  row({
    name: "merge-pairs-u32",
    targets: STREAMING,
    like: { row: "copy-u32", times: 2 },
    call(trial) {
      const [[aKeys, bKeys], [aValues, bValues]] = [halvesOf(sortedHalves.on(trial)), halvesOf(indices.on(trial))];
      return mergeByKey(aKeys, aValues, bKeys, bValues);
    },
    async check(merged, workload) {
      const [mergedKeys, origins] = [await merged.keys.read(), await merged.values.read()];
      checkSorted(sortedHalves.host(workload), mergedKeys, indices.host(workload), origins);
      checkStable(mergedKeys, origins);
    },
  }),
  setRow("set-union-u32", setUnion, 9 / 16, (inA, inB) => inA || inB),
  setRow("set-intersection-u32", setIntersection, 3 / 16, (inA, inB) => inA && inB),
  setRow("set-difference-u32", setDifference, 3 / 16, (inA, inB) => inA && !inB),
  searchRow("lower-bound-f32", lowerBound, (item, needle) => item < needle),
  searchRow("upper-bound-f32", upperBound, (item, needle) => item <= needle),
];
