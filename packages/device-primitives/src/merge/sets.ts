// Set operations on sorted arrays, which may have duplicates. Results are distinct, with their count on the device.
import { MOST_FLAGS } from "@upsweep/block-primitives";
import { checkOptions, itemAt, runCall, wordCount, type Call, type DeviceArray, type DType } from "@upsweep/core";
import { argument, storageWords } from "@upsweep/kernel";
import { CHAIN_BUFFERS } from "../engine/chain-plan.ts";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { spanOf, type Tiling } from "../engine/tiling.ts";
import { setTuning } from "../tuning/merge.ts";
import { streamTuning } from "../tuning/stream.ts";
import { checkOperands, joinOperands, planJoined, totalExtent } from "./operands.ts";
import { resolveComparator, SORT_OPTIONS, type SortOptions } from "./order.ts";
import { setKernel, type Kept } from "./set-kernel.ts";
import { collectKept } from "./set-outlets.ts";

/** The order that both arrays are in, and where to write the result. */
export type SetOptions<D extends DType> = SortOptions<D, DeviceArray<D>>;

/** The chain's buffers, the plan and the result's count. */
const SET_BUFFERS = CHAIN_BUFFERS + 2;

function setTiling(call: Call, dtype: DType): Tiling {
  const { threads, residentGroups, stretches, items: most } = setTuning(call, wordCount(dtype));
  const items = threads === 1 ? most : Math.min(most, MOST_FLAGS - 1);
  return {
    threads,
    items,
    run: items,
    rounds: 1,
    residentGroups,
    stretches,
    patience: streamTuning(call, "scan").patience,
  };
}

function runSetOperation<D extends DType>(
  name: string,
  kept: Kept,
  a: DeviceArray<D>,
  b: DeviceArray<D>,
  options: SetOptions<D>,
): DeviceArray<D> {
  checkOptions(name, options, SORT_OPTIONS);
  return runCall(name, { a, b }, (call) => {
    checkOperands(call, { a, b });
    const { relate: before, bufferCount } = resolveComparator(call, a.dtype, options);
    const [aExtent, bExtent] = [commonExtent(call, { a }), commonExtent(call, { b })];
    // With b on the left, an item of a finds its equal in b just before itself.
    const [inputs, extents] =
      kept === "all"
        ? ([
            [a, b],
            [aExtent, bExtent],
          ] as const)
        : ([
            [b, a],
            [bExtent, aExtent],
          ] as const);
    const extent = totalExtent(call, extents);
    const capacity = { all: extent.length, rightInLeft: Math.min(a.length, b.length), rightNotInLeft: a.length }[kept];
    const count = call.count();
    const result = destination(call, "out", options.out, a.dtype, [capacity], count);

    const otherBuffers = SET_BUFFERS + bufferCount;
    const joined = joinOperands(
      call,
      extents,
      [inputs],
      call.capabilities.maxBindings - otherBuffers - result.regions().length,
    );
    const keys = itemAt(joined.readers, 0);
    const tiling = setTiling(call, a.dtype);
    const plan = storageWords(planJoined(call, extents, keys, before, spanOf(tiling)), "read");
    staged(
      call,
      { inputs: {}, extent, outputs: { result }, otherBuffers: otherBuffers + joined.bufferCount },
      (_, to) =>
        collectKept(call, extent, tiling, { target: to.result, count: count.cell }, ({ grid, chain }, outlet) =>
          setKernel(call, grid, { keys, before, boundary: argument(inputs[0].length), kept, plan, chain, outlet }),
        ),
    );
    return result;
  });
}

/** The distinct items of two sorted arrays. Of equal items it keeps the first of `a`, or else of `b`. `out` is as long as both. */
export function setUnion<D extends DType>(
  a: DeviceArray<D>,
  b: DeviceArray<NoInfer<D>>,
  options: SetOptions<D> = {},
): DeviceArray<D> {
  return runSetOperation("setUnion", "all", a, b, options);
}

/** The distinct items of sorted `a` that sorted `b` has too, each as it first is in `a`. `out` is as long as the shorter. */
export function setIntersection<D extends DType>(
  a: DeviceArray<D>,
  b: DeviceArray<NoInfer<D>>,
  options: SetOptions<D> = {},
): DeviceArray<D> {
  return runSetOperation("setIntersection", "rightInLeft", a, b, options);
}

/** The distinct items of sorted `a` that sorted `b` lacks, each as it first is in `a`. `out` is as long as `a`. */
export function setDifference<D extends DType>(
  a: DeviceArray<D>,
  b: DeviceArray<NoInfer<D>>,
  options: SetOptions<D> = {},
): DeviceArray<D> {
  return runSetOperation("setDifference", "rightNotInLeft", a, b, options);
}
