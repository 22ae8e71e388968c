import { checkOptions, itemAt, runCall, UpsweepError, type DeviceArray, type DType } from "@upsweep/core";
import { CHAIN_BUFFERS } from "../engine/chain-plan.ts";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { canBind, compact } from "./compact.ts";
import { byPredicates, type Predicate } from "./marker.ts";

/** `D` is the items' type. */
export interface PartitionOptions<D extends DType> {
  /** Where to write each part: arrays as long as the input, which one of them may be. Any may be left out. */
  readonly out?: readonly (DeviceArray<D> | undefined)[] | undefined;
}

/**
 * Splits an array, keeping the order within each part. An item goes to the part of the first predicate that it
 * passes, or else to the last part. The counts stay on the device. An array of several axes counts as flat.
 */
export function partition<D extends DType>(
  x: DeviceArray<D>,
  predicate: Predicate<D>,
  options?: PartitionOptions<D>,
): [passed: DeviceArray<D>, rest: DeviceArray<D>];
export function partition<D extends DType>(
  x: DeviceArray<D>,
  first: Predicate<D>,
  second: Predicate<D>,
  options?: PartitionOptions<D>,
): [first: DeviceArray<D>, second: DeviceArray<D>, rest: DeviceArray<D>];
export function partition(
  x: DeviceArray,
  first: unknown,
  second?: Predicate<DType> | PartitionOptions<DType>,
  last?: PartitionOptions<DType>,
): DeviceArray[] {
  const threeWay = typeof second === "function" || last !== undefined;
  const predicates = threeWay ? [first, second] : [first];
  const options = (threeWay ? last : second) ?? {};
  if (typeof options === "function") {
    throw new UpsweepError(
      "argument",
      "partition: pass one or two predicates. For more parts, partition a part again.",
    );
  }
  checkOptions("partition", options, { out: "object" });
  const outs = options.out ?? [];
  if (!Array.isArray(options.out ?? []) || outs.length > predicates.length + 1) {
    throw new UpsweepError(
      "argument",
      `partition: the option out must mirror the result: a list of ${predicates.length + 1} arrays.`,
    );
  }
  return runCall("partition", { x }, (call) => {
    const marking = byPredicates(call, x.dtype, predicates);
    const extent = commonExtent(call, { x });
    const counts = [...predicates, undefined].map(() => call.count());
    const results = counts.map((count, part) =>
      destination(call, `out[${part}]`, outs[part], x.dtype, [x.length], count),
    );
    const outputs = Object.fromEntries(results.entries());
    const otherBuffers = CHAIN_BUFFERS + counts.length + marking.bufferCount;
    staged(call, { inputs: { x }, extent, outputs, otherBuffers }, (from, to) => {
      const targets = Object.values(to);
      compact(call, extent, {
        ...marking.of(from.x),
        columns: ["marked"],
        parts: targets.map((target, part) => ({ targets: [target], count: itemAt(counts, part) })),
        onePartAtATime: !canBind(call, [from.x, ...targets], otherBuffers),
      });
    });
    return results;
  });
}
