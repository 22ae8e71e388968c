// The public selections.
import { lengthOf, resolveRadixKey, type Extent, type OrderOptions } from "@upsweep/collective";
import {
  checkOptions,
  DeviceArray,
  itemAt,
  runCall,
  u32,
  UpsweepError,
  type Call,
  type DeviceCount,
  type DType,
  type IndexArray,
  type OptionTypes,
  type Shape,
} from "@upsweep/core";
import { defineKernel, storageWords, type U32, type Words } from "@upsweep/kernel";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { checkWholeNumber } from "../engine/whole-number.ts";
import { replaceAxis, resolveGrouping } from "../grouping/grouping.ts";
import { GROUPING_OPTIONS, type Segments } from "../grouping/options.ts";
import type { Selection } from "../reduce/arg-extreme.ts";
import type { Pairs } from "../sort/sort.ts";
import { equalLines } from "./lines.ts";
import { placeResults } from "./ragged/placement.ts";
import { raggedRequest } from "./ragged/request.ts";
import { selectRagged } from "./ragged/select.ts";
import { GROUPING_RULES, SELECT_BUFFERS, selectBest } from "./select.ts";

/** `K` is the keys' type, and `Result` the form of the result. */
export interface TopKOptions<K extends DType, Result> extends Pick<OrderOptions<K>, "nans" | "by"> {
  /** Takes the least items instead of the greatest. */
  readonly smallest?: boolean | undefined;
  /** Set to false to get the same items in input order. */
  readonly sorted?: boolean | undefined;
  /** The axis to select along, by default the last. Negative axes count from the end. */
  readonly axis?: number | undefined;
  /** Where to write the result. */
  readonly out?: Outs<Result> | undefined;
}

/** The results of segments, one after another. Segment i's are from `offsets[i]` up to `offsets[i + 1]`. */
export type Ragged<Result> = Result & { readonly offsets: IndexArray };

/** For a selection from each segment. */
export interface RaggedTopKOptions<K extends DType, Result> extends Omit<TopKOptions<K, Ragged<Result>>, "axis"> {
  /** Ranges may overlap. */
  readonly segments: Segments;
  /** The most items in the result. The default is the length of `out`, or else enough unless ranges overlap. */
  readonly capacity?: number | undefined;
}

type AnyOptions = Partial<RaggedTopKOptions<DType, Record<string, DeviceArray>> & { axis: number | undefined }>;

const TOP_K_OPTIONS: OptionTypes<AnyOptions> = {
  ...GROUPING_OPTIONS,
  capacity: "any",
  smallest: "boolean",
  sorted: "boolean",
  nans: "any",
  by: "function",
  out: "object",
};

const countKernel = defineKernel("countChosen", (_, { length, count }: { length: U32; count: Words }) =>
  count.store(0, length),
);

/** The shape of the result, and its count where the input's is on the device. */
function resultOf(call: Call, shape: Shape, extent: Extent, axis: number, k: number): [Shape, DeviceCount | undefined] {
  if (k >= itemAt(shape, axis)) return [shape, extent.deviceCount];
  const count = extent.deviceCount && call.count();
  if (count !== undefined) {
    const parameters = { length: lengthOf({ ...extent, length: k }), count: storageWords(count.cell, "write") };
    countKernel(call, { groups: 1, threads: 1 }, parameters);
  }
  return [replaceAxis(shape, axis, k), count];
}

/** `arrays` are the keys and perhaps the values, and `fields` what the result calls the chosen ones. */
function runTopK(
  call: Call,
  arrays: Readonly<Record<string, DeviceArray>>,
  k: unknown,
  options: AnyOptions,
  fields: readonly [keys: string, values: string],
): Record<string, DeviceArray> {
  const { smallest = false, sorted = true, nans, by, out, segments } = options;
  const given = Object.values(arrays);
  const inputs = { keys: itemAt(given, 0), values: given[1] };
  const { shape, dtype } = inputs.keys;
  checkOuts(call, out, segments === undefined ? fields : [...fields, "offsets"]);
  const extent = commonExtent(call, arrays);
  const grouping = resolveGrouping(call, shape, extent, options, GROUPING_RULES);
  const key = resolveRadixKey(call, dtype, { descending: !smallest, nans, by });
  const targetsOf = (...result: [Shape, DeviceCount | undefined]) => ({
    keys: destination(call, `out.${fields[0]}`, out?.[fields[0]], dtype, ...result),
    values: destination(call, `out.${fields[1]}`, out?.[fields[1]], inputs.values?.dtype ?? u32, ...result),
  });
  const staging = { inputs, extent, otherBuffers: SELECT_BUFFERS + key.bufferCount };

  if (grouping.kind === "segments") {
    const capacity = options.capacity ?? (out?.[fields[0]] ?? out?.[fields[1]])?.length;
    const request = raggedRequest(call, grouping, extent, k, capacity);
    const { output, offsets: offsetExtent } = request;
    const chosen = targetsOf([output.length], output.deviceCount);
    const offsets = destination(
      call,
      "out.offsets",
      out?.offsets,
      u32,
      [offsetExtent.length],
      offsetExtent.deviceCount,
    );
    // No kernel binds the offsets beside the items.
    const outputs = { ...chosen, offsets };
    staged(call, { ...staging, outputs, otherBuffers: staging.otherBuffers - 1 }, (from, targets) =>
      selectRagged(call, { ...from, key, targets, sorted }, request, placeResults(call, request, targets.offsets)),
    );
    return { [fields[0]]: chosen.keys, [fields[1]]: chosen.values, offsets };
  }

  if (k instanceof DeviceArray || options.capacity !== undefined) {
    const role = k instanceof DeviceArray ? "an array as k" : "the option capacity";
    throw new UpsweepError("argument", `${call.name}: ${role} needs the option segments.`);
  }
  checkWholeNumber(call, "k", k);
  if (grouping.axis === undefined)
    throw new UpsweepError("shape", `${call.name}: the array has no axis. Use reshape([1]) first.`);
  const outputs = targetsOf(...resultOf(call, shape, extent, grouping.axis, k));
  if (outputs.keys.length > 0) {
    const { outer, inner } = grouping.kind === "lines" ? grouping : { outer: 1, inner: 1 };
    const lines = equalLines(outer * inner, extent, outputs.keys, inner);
    staged(call, { ...staging, outputs }, (from, targets) =>
      selectBest(call, { ...from, lines, inner, key, targets, sorted }),
    );
  }
  return { [fields[0]]: outputs.keys, [fields[1]]: outputs.values };
}

/**
 * The `k` greatest items along an axis and their indices in it, best first. Of equal items the earliest
 * wins, and NaN is the greatest value. `k` is clamped to the length.
 */
export function topK<D extends DType>(
  x: DeviceArray<D>,
  k: number,
  options?: TopKOptions<D, Selection<D>>,
): Selection<D>;
/** The same of each segment, with one `k` or one for each. The result's count is on the device. */
export function topK<D extends DType>(
  x: DeviceArray<D>,
  k: number | IndexArray,
  options: RaggedTopKOptions<D, Selection<D>>,
): Ragged<Selection<D>>;
export function topK(x: DeviceArray, k: unknown, options: object = {}): object {
  checkOptions<AnyOptions>("topK", options, TOP_K_OPTIONS);
  return runCall("topK", { x }, (call) => runTopK(call, { x }, k, options, ["values", "indices"]));
}

/** The keys that {@link topK} would choose, each with its value. */
export function topKByKey<K extends DType, V extends DType>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  k: number,
  options?: TopKOptions<K, Pairs<K, V>>,
): Pairs<K, V>;
/** The same of each segment, with one `k` or one for each. The result's count is on the device. */
export function topKByKey<K extends DType, V extends DType>(
  keys: DeviceArray<K>,
  values: DeviceArray<V>,
  k: number | IndexArray,
  options: RaggedTopKOptions<K, Pairs<K, V>>,
): Ragged<Pairs<K, V>>;
export function topKByKey(keys: DeviceArray, values: DeviceArray, k: unknown, options: object = {}): object {
  checkOptions<AnyOptions>("topKByKey", options, TOP_K_OPTIONS);
  return runCall("topKByKey", { keys, values }, (call) =>
    runTopK(call, { keys, values }, k, options, ["keys", "values"]),
  );
}
