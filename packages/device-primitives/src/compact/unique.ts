// Keeps the first item of each run of equal neighbours.
import type { Equality } from "@upsweep/collective";
import { checkOptions, runCall, type DeviceArray, type DType } from "@upsweep/core";
import { byRuns } from "../by-key/run-starts.ts";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { checkOneAxis, commonExtent } from "../engine/extent.ts";
import type { Pairs } from "../sort/sort.ts";
import type { FilterOptions } from "./filter.ts";
import { keep } from "./keep.ts";

/** `K` is the keys' type, and `Out` the form of the result. */
export interface UniqueOptions<K extends DType, Out> extends FilterOptions<Out> {
  /** Whether an item continues the run of the one before it. By default items are equal as they are for `sort`. */
  readonly equal?: Equality<K> | undefined;
}

export const UNIQUE_OPTIONS = { equal: "function", out: "object" } as const;

/** The first item of each run of equal neighbours: of sorted input, the distinct items. The count stays on the device. */
export function unique<D extends DType>(
  x: DeviceArray<D>,
  options: UniqueOptions<D, DeviceArray<D>> = {},
): DeviceArray<D> {
  checkOptions("unique", options, UNIQUE_OPTIONS);
  return runCall("unique", { x }, (call) => {
    checkOneAxis(call, x);
    const marking = byRuns(call, x.dtype, options.equal);
    const extent = commonExtent(call, { x });
    const count = call.count();
    const out = destination(call, "out", options.out, x.dtype, [x.length], count);
    keep(call, { extent, marking, marked: x, outputs: { marked: out }, count });
    return out;
  });
}

/** The first key and value of each run of equal neighbouring keys. The count stays on the device. */
export function uniqueByKey<K extends DType, V extends DType>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  options: UniqueOptions<K, Outs<Pairs<K, V>>> = {},
): Pairs<K, V> {
  checkOptions("uniqueByKey", options, UNIQUE_OPTIONS);
  return runCall("uniqueByKey", { keys, values }, (call) => {
    checkOuts(call, options.out, ["keys", "values"]);
    checkOneAxis(call, keys);
    const marking = byRuns(call, keys.dtype, options.equal);
    const extent = commonExtent(call, { keys, values });
    const count = call.count();
    const outputs = {
      marked: destination(call, "out.keys", options.out?.keys, keys.dtype, [keys.length], count),
      other: destination(call, "out.values", options.out?.values, values.dtype, [keys.length], count),
    };
    keep(call, { extent, marking, marked: keys, other: values, outputs, count });
    return { keys: outputs.marked, values: outputs.other };
  });
}
