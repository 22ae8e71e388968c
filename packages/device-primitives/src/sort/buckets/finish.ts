// Sorts tiles of whole buckets in place, in one trip through memory however many digits are left.
// Tiles for which that is not quick are listed, and a second kernel sorts those digit by digit.
import { lengthOf, reader, writer } from "@upsweep/collective";
import type { Call, DeviceArray } from "@upsweep/core";
import { defineKernel, select, storageWords, type Parameter, type U32, type Words } from "@upsweep/kernel";
import { fillingGroups, forEachSpan, shareSpans, spanCount } from "../../engine/tile-loop.ts";
import type { RadixTuning } from "../../tuning/radix.ts";
import { passCount, type PlanTable } from "../plan.ts";
import { sortTile, type TileSort } from "../tiles.ts";
import { LEFTOVER_WORDS, spanOfBuckets, type FoundBuckets } from "./bounds.ts";
import { finishTile, type TileParameters } from "./tile.ts";

const finishKernel = defineKernel("finishBuckets", (k, parameters: TileParameters & { repeats: boolean }) => {
  const { length, tuning, plans, bounds, leftovers } = parameters;
  const [span, capacity] = [spanOfBuckets(tuning), tuning.threads * tuning.items];
  const isSorted = plans.cut
    .load(0)
    .eq(0)
    .or(plans.expectsOrder.load(0).ne(0))
    .or(plans.lengths.load(passCount(plans.shape) - 1).ne(0));
  forEachSpan(k, select(isSorted, 0, spanCount(length, span)), parameters.repeats, (index) => {
    const boundAt = (at: number): U32 => bounds.load(index.mul(2).add(at));
    const [start, firstEnd, end] = [boundAt(0), boundAt(1), boundAt(2)];
    // Where it is too much for one tile, the first bucket is a tile by itself.
    const split = select(end.sub(start).gt(capacity), firstEnd, end);
    const from = k.variable(start);
    k.loop(() => {
      const begin = from.get();
      k.breakIf(begin.eq(end));
      const until = select(begin.eq(start), split, end);
      const count = until.sub(begin);
      finishTile(k, parameters, { start: begin, count }, (places) =>
        k.if(k.thread.eq(0), () => {
          const entry = leftovers.from(leftovers.atomic("add", 0, 1).mul(LEFTOVER_WORDS).add(1));
          [begin, count, places].forEach((part, at) => entry.store(at, part));
        }),
      );
      from.set(until);
    });
  });
});

const leftoverKernel = defineKernel("sortLeftovers", (k, { leftovers, ...job }: TileSort & { leftovers: Words }) =>
  forEachSpan(k, leftovers.load(0), true, (index) => {
    const entry = leftovers.from(index.mul(LEFTOVER_WORDS).add(1));
    sortTile(k, job, { start: entry.load(0), count: entry.load(1) }, entry.load(2));
  }),
);

const inPlace = (array: DeviceArray) => ({ source: reader(array), target: writer(array) });

/** Does nothing if the passes have sorted by every digit. */
export function finishBuckets(
  call: Call,
  { extent, key: { encoder }, result, tuning, bounds, leftovers }: FoundBuckets,
  plans: Parameter<PlanTable>,
  { lanes, method }: RadixTuning,
): void {
  const { threads, items, residentGroups } = tuning;
  const { groups, repeats } = shareSpans(call, extent, spanOfBuckets(tuning));
  const [keys, values] = [inPlace(result.keys), result.values && inPlace(result.values)];
  finishKernel(
    call,
    { groups, threads, residentGroups },
    {
      keys,
      values,
      encoder,
      length: lengthOf(extent),
      tuning,
      plans,
      bounds: storageWords(bounds, "read"),
      leftovers: storageWords(leftovers, "write"),
      repeats,
    },
  );
  leftoverKernel(
    call,
    { groups: Math.min(groups, fillingGroups(call)), threads },
    {
      keys: keys.source,
      sortedKeys: keys.target,
      values,
      encoder,
      shape: { items, lanes: Math.min(lanes, threads), method },
      leftovers: storageWords(leftovers, "read"),
    },
  );
}
