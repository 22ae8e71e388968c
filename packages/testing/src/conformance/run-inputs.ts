// Inputs and tile shapes for the primitives that work on flags and runs.
import { range } from "@upsweep/collective";
import { itemAt, type Device, type DType } from "@upsweep/core";
import { generate, useTinyTiles, type Items } from "../harness/index.ts";
import { Chance } from "../simulator/chance.ts";

/** Items in runs of 1 to `longest`. Neighbouring runs may be equal, some of them with different bits. */
export function itemsInRuns<D extends DType>(dtype: D, length: number, longest: number): Items<D> {
  const chance = new Chance(length + longest);
  let [run, left] = [-1, 0];
  const runOfEach = range(length).map(() => {
    if (left === 0) [run, left] = [run + 1, 1 + chance.below(longest)];
    left--;
    return run;
  });
  return generate(dtype, run + 1, "few").gather(runOfEach);
}

/** Few threads, each with several wide runs of items. Gives about how many one-word items a workgroup takes. */
export function useSmallTiles(device: Device): number {
  const { tile } = useTinyTiles(device);
  if (device.capabilities.processor === "cpu") return tile;
  const stream = { threads: tile, words: 16 };
  useTinyTiles(device, {
    compact: stream,
    partition: stream,
    runs: stream,
    byKey: stream,
    totals: stream,
    decode: stream,
    reduce: stream,
  });
  return 16 * tile;
}

/** The indices at which `test` holds. */
export function indicesWhere<T>(values: ArrayLike<T>, test: (value: T, index: number) => boolean): number[] {
  return range(values.length).filter((index) => test(itemAt(values, index), index));
}
