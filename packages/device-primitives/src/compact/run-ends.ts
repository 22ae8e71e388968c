// Turns run lengths into the places where the runs end, and finds the run in which each span of the output starts.
import { partitionPoint } from "@upsweep/block-primitives";
import { lengthOf, unpack, type Extent, type Reducer } from "@upsweep/collective";
import {
  itemAt,
  u32,
  UpsweepError,
  type Call,
  type DeviceArray,
  type DeviceCount,
  type IndexArray,
  type ScalarType,
} from "@upsweep/core";
import {
  argument,
  defineKernel,
  defineParameter,
  fault,
  select,
  storageWords,
  word,
  wordsOf,
  type Raise,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { forEachItem, itemGrid, spanCount } from "../engine/tile-loop.ts";
import { scanScratch } from "../scan/flat.ts";

/** Past every capacity. Sums stop here, so that they cannot wrap back into range. */
const TOO_MANY = 2 ** 32 - 1;

const saturatingSum = defineParameter((_, { dtype }: { dtype: ScalarType }): Reducer => ({
  commutative: true,
  combine(earlier, later) {
    const [left, right] = [itemAt(wordsOf(earlier), 0), itemAt(wordsOf(later), 0)];
    return left.add(right.min(left.not()));
  },
  lift(raw) {
    const length = unpack(dtype, raw);
    const low = length.cast(u32);
    if (dtype.bytes === 8) return select(low.cast(dtype).eq(length), low, TOO_MANY);
    return dtype.kind === "signed" ? select(length.lt(0), TOO_MANY, low) : low;
  },
}));

/** The running sum of the lengths, as scratch. */
export function runEnds(call: Call, extent: Extent, lengths: DeviceArray<ScalarType>): IndexArray {
  return scanScratch(call, extent, lengths, saturatingSum({ dtype: lengths.dtype }));
}

interface LocateParameters {
  ends: Words;
  runs: U32;
  capacity: U32;
  span: U32;
  firstRuns: Words;
  count: Words;
  overflow: Raise;
}

const locateKernel = defineKernel("locateRuns", (k, parameters: LocateParameters) => {
  const { ends, runs, capacity, span, firstRuns, count, overflow } = parameters;
  const needed = k.choose(
    runs.eq(0),
    () => word(0),
    () => ends.load(runs.sub(1)),
  );
  const total = select(needed.gt(capacity), 0, needed);
  forEachItem(k, spanCount(total, span).add(1), (index) => {
    const item = index.mul(span).min(total.sub(1));
    firstRuns.store(
      index,
      partitionPoint(k, 0, runs, (run) => ends.load(run).le(item)),
    );
    k.if(index.eq(0), () => {
      count.store(0, total);
      k.if(needed.gt(capacity), () => overflow(needed, capacity));
    });
  });
});

/**
 * Writes the output's count, which is 0 if the runs overflow it. Gives the run of each span's first item,
 * and then the run of the last item.
 */
export function locateRuns(
  call: Call,
  runs: Extent,
  ends: IndexArray,
  output: { readonly length: number; readonly deviceCount: DeviceCount },
  span: number,
): IndexArray {
  const firstRuns = call.scratch(u32, Math.ceil(output.length / span) + 1);
  locateKernel(call, itemGrid(call, firstRuns.length), {
    ends: storageWords(ends, "read"),
    runs: lengthOf(runs),
    capacity: argument(output.length),
    span: argument(span),
    firstRuns: storageWords(firstRuns, "write"),
    count: storageWords(output.deviceCount.cell, "write"),
    overflow: fault((needed, capacity) => {
      const problem =
        needed === TOO_MANY
          ? "a length is negative, or the lengths add up to 2^32 - 1 or more"
          : `the lengths add up to ${needed}`;
      return new UpsweepError(
        "argument",
        `${call.name}: ${problem}, and the capacity is ${capacity}. Check the lengths, or pass a larger capacity.`,
      );
    }),
  });
  return firstRuns;
}
