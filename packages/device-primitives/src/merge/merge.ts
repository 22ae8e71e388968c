// The public merges.
import { writer, type Extent } from "@upsweep/collective";
import { checkOptions, itemAt, runCall, wordCount, type Call, type DeviceArray, type DType } from "@upsweep/core";
import { storageWords } from "@upsweep/kernel";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { shareSpans } from "../engine/tile-loop.ts";
import type { Pairs } from "../sort/sort.ts";
import { mergeTuning } from "../tuning/merge.ts";
import { checkOperands, joinOperands, planJoined, totalExtent, type Sides } from "./operands.ts";
import { resolveComparator, SORT_OPTIONS, type Order, type SortOptions } from "./order.ts";
import { mergeTiles } from "./pass.ts";

/** One column of a merge. The result has the extent of both inputs together. */
interface Column {
  readonly inputs: Sides<DeviceArray>;
  readonly result: DeviceArray;
}

function runMerge<K extends DType>(
  call: Call,
  order: Order<K>,
  extents: Sides<Extent>,
  keys: Column,
  values?: Column,
): void {
  const { relate: before, bufferCount } = resolveComparator(call, keys.result.dtype, order);
  const extent: Extent = keys.result;
  if (extent.length === 0) return;
  const valueWords = values === undefined ? 0 : wordCount(values.result.dtype);
  const tuning = mergeTuning(call, wordCount(keys.result.dtype), valueWords);
  const size = tuning.threads * tuning.items;
  const columns = values === undefined ? [keys] : [keys, values];
  // Planning binds the plan and two counts. Merging binds the plan and the results.
  const besideInputs = bufferCount + 1 + Math.max(2, columns.flatMap(({ result }) => result.regions()).length);
  const joined = joinOperands(
    call,
    extents,
    columns.map(({ inputs }) => inputs),
    call.capabilities.maxBindings - besideInputs,
  );
  const sources = { keys: itemAt(joined.readers, 0), values: joined.readers[1] };
  const plan = storageWords(planJoined(call, extents, sources.keys, before, size), "read");

  const outputs = { keys: keys.result, values: values?.result };
  staged(call, { inputs: {}, extent, outputs, otherBuffers: joined.bufferCount + bufferCount + 1 }, (_, to) => {
    const targets = { keys: writer(to.keys), values: to.values && writer(to.values) };
    mergeTiles(call, tuning, shareSpans(call, extent, size), { sources, targets, before, plan });
  });
}

/**
 * The items of two sorted arrays in order, those of `a` first on ties. The options say which order they are in.
 * If they are not in it, the result's items are unspecified.
 */
export function merge<D extends DType>(
  a: DeviceArray<D>,
  b: DeviceArray<NoInfer<D>>,
  options: SortOptions<D, DeviceArray<D>> = {},
): DeviceArray<D> {
  checkOptions("merge", options, SORT_OPTIONS);
  return runCall("merge", { a, b }, (call) => {
    checkOperands(call, { a, b });
    const extents = [commonExtent(call, { a }), commonExtent(call, { b })] as const;
    const { length, deviceCount } = totalExtent(call, extents);
    const result = destination(call, "out", options.out, a.dtype, [length], deviceCount);
    runMerge(call, options, extents, { inputs: [a, b], result });
    return result;
  });
}

/** Like {@link merge}, with a value for each key. */
export function mergeByKey<K extends DType, V extends DType>(
  aKeys: DeviceArray<K>,
  aValues: DeviceArray<V>,
  bKeys: DeviceArray<NoInfer<K>>,
  bValues: DeviceArray<NoInfer<V>>,
  options: SortOptions<K, Outs<Pairs<K, V>>> = {},
): Pairs<K, V> {
  checkOptions("mergeByKey", options, SORT_OPTIONS);
  return runCall("mergeByKey", { aKeys, aValues, bKeys, bValues }, (call) => {
    checkOuts(call, options.out, ["keys", "values"]);
    checkOperands(call, { aKeys, bKeys });
    checkOperands(call, { aValues, bValues });
    const extents = [commonExtent(call, { aKeys, aValues }), commonExtent(call, { bKeys, bValues })] as const;
    const { length, deviceCount } = totalExtent(call, extents);
    const keys = destination(call, "out.keys", options.out?.keys, aKeys.dtype, [length], deviceCount);
    const values = destination(call, "out.values", options.out?.values, aValues.dtype, [length], deviceCount);
    runMerge(
      call,
      options,
      extents,
      { inputs: [aKeys, bKeys], result: keys },
      { inputs: [aValues, bValues], result: values },
    );
    return { keys, values };
  });
}
