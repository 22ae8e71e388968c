// Sorts between two sets of buffers that the caller owns, so that no copy of the items is allocated.
import { range, resolveRadixKey, type KeyEncoder, type RadixKey } from "@upsweep/collective";
import {
  checkOptions,
  describeValue,
  regionsOverlap,
  runCall,
  UpsweepError,
  type Call,
  type DeviceArray,
  type DType,
} from "@upsweep/core";
import { defineParameter } from "@upsweep/kernel";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { GROUPING_OPTIONS, type GroupingOptions } from "../grouping/options.ts";
import { ORDER_OPTIONS, resolveComparator, type Order } from "../merge/order.ts";
import { radixTuning } from "../tuning/radix.ts";
import { placesOf } from "./digits.ts";
import { wordsMoved, type SortJob, type Spares } from "./job.ts";
import { mergeSortDirectly } from "./merge-sort.ts";
import { sortGrouping } from "./options.ts";
import { sortDirectly } from "./radix.ts";

/** The array that holds the items, and another of the same type and shape. */
export type DoubleBuffer<D extends DType> = readonly [current: DeviceArray<D>, alternate: DeviceArray<D>];

/** Where a sort has left its result. */
export interface SortedHalf<K extends DType, Values> {
  /** 0 for the current arrays and 1 for the alternates. It depends on the keys' type and the options alone. */
  readonly half: 0 | 1;
  /** That half of the keys, carrying the count. */
  readonly keys: DeviceArray<K>;
  readonly values: Values;
}

/**
 * A stable sort that allocates only its tile counters, and may overwrite both halves. Items move in every pass
 * whatever their size, so `sort` is quicker for large records.
 */
export function sortDoubleBuffer<K extends DType, V extends DType>(
  keys: DoubleBuffer<K>,
  options: Order<K> & GroupingOptions & { readonly values: DoubleBuffer<V> },
): SortedHalf<K, DeviceArray<V>>;
export function sortDoubleBuffer<K extends DType>(
  keys: DoubleBuffer<K>,
  options?: Order<K> & GroupingOptions & { readonly values?: undefined },
): SortedHalf<K, undefined>;
export function sortDoubleBuffer<K extends DType>(
  keys: DoubleBuffer<K>,
  options: Order<K> & GroupingOptions & { readonly values?: DoubleBuffer<DType> | undefined } = {},
): SortedHalf<K, DeviceArray | undefined> {
  checkOptions("sortDoubleBuffer", options, { ...ORDER_OPTIONS, ...GROUPING_OPTIONS, values: "object" });
  const { values } = options;
  checkPair("keys", keys);
  if (values !== undefined) checkPair("values", values);
  const inputs = { "keys[0]": keys[0], ...(values && { "values[0]": values[0] }) };
  return runCall("sortDoubleBuffer", inputs, (call) => {
    checkAlternate(call, "keys[1]", keys);
    if (values !== undefined) checkAlternate(call, "values[1]", values);
    const { dtype } = keys[0];
    const order =
      options.compare === undefined ? resolveRadixKey(call, dtype, options) : resolveComparator(call, dtype, options);
    checkApart(call, [...keys, ...(values ?? [])]);
    const extent = commonExtent(call, inputs);
    const grouping = sortGrouping(call, keys[0].shape, extent, options);

    const halfOf = (half: 0 | 1): Spares => ({ keys: keys[half], values: values?.[half] });
    const jobTo = (half: 0 | 1): SortJob => ({
      extent,
      grouping,
      keys: keys[0],
      sortedKeys: keys[half],
      values: values && { source: values[0], target: values[half] },
    });
    let half: 0 | 1 = 0;
    if ("relate" in order) {
      if (extent.length > 0) mergeSortDirectly(call, jobTo(0), order.relate, halfOf(1));
    } else {
      checkTileHolds(call, jobTo(0));
      for (const chunk of chunksOf(order)) {
        half = placesOf(chunk) % 2 === 0 ? 0 : 1;
        if (extent.length > 0) sortDirectly(call, jobTo(half), chunk, halfOf(half === 0 ? 1 : 0));
      }
    }
    const count = extent.deviceCount;
    return { half, keys: call.view(keys[half], count), values: values && call.view(values[half], count) };
  });
}

/** The counts of this many words' digits fit any device. Their passes are even, so only the last chunk changes halves. */
const CHUNK_WORDS = 2;

const chunkEncoder = defineParameter(
  (_, { encoder, first }: { encoder: KeyEncoder; first: number }): KeyEncoder =>
    (item) =>
      encoder(item).slice(first, first + CHUNK_WORDS),
);

/** A key in parts, from the lowest. */
function chunksOf(key: RadixKey): RadixKey[] {
  const chunkBits = 32 * CHUNK_WORDS;
  if (key.bits > 0 && key.bits <= chunkBits) return [key];
  return range(Math.ceil(key.bits / chunkBits)).map((chunk) => ({
    ...key,
    bits: Math.min(key.bits - chunk * chunkBits, chunkBits),
    encoder: chunkEncoder({ encoder: key.encoder, first: chunk * CHUNK_WORDS }),
  }));
}

function checkPair(role: string, pair: unknown): void {
  if (Array.isArray(pair) && pair.length === 2) return;
  throw new UpsweepError(
    "argument",
    `sortDoubleBuffer: ${role} must be two device arrays, [current, alternate], not ${describeValue(pair)}.`,
  );
}

function checkAlternate(call: Call, role: string, [current, alternate]: DoubleBuffer<DType>): void {
  call.check(role, alternate);
  current.checkWritable(call.name, "the current half");
  destination(call, role, alternate, current.dtype, current.shape, alternate.deviceCount);
}

function checkApart(call: Call, halves: readonly DeviceArray[]): void {
  const regions = halves.flatMap((half) => half.regions());
  if (regions.some((region, index) => regions.slice(0, index).some((other) => regionsOverlap(region, other))))
    throw new UpsweepError("argument", `${call.name}: the halves overlap. Give each its own items.`);
  if (halves.some((half) => call.hasRead(half))) {
    throw new UpsweepError(
      "argument",
      `${call.name}: a callback reads one of the halves, which the sort overwrites. Let it read a copy, or use sort.`,
    );
  }
}

function checkTileHolds(call: Call, job: SortJob): void {
  const words = wordsMoved(job);
  if (radixTuning(call, words).items > 0) return;
  throw new UpsweepError(
    "limit",
    `${call.name}: a key and its value take ${4 * words} bytes, too many for a tile on this device. Use sort or sortByKey, which move large records once.`,
  );
}
