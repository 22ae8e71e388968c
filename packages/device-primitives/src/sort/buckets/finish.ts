// Sorts tiles of whole buckets in place, in one trip through memory however many digits are left.
//
// A tile's keys lie in a narrow range, where they are usually spread evenly. Tiles where they are not are listed, and a
// second kernel sorts those digit by digit.
import { anyThread, blockNeighbours, blockRankSpread, mapTile, sendTile, striped } from "@upsweep/block-primitives";
import type { Tile, TileLayout, TileRange } from "@upsweep/block-primitives";
import { lengthOf, precedes, range, reader, readOne, writeOne, writer } from "@upsweep/collective";
import type { Raw, Reader, Writer } from "@upsweep/collective";
import { itemAt, type Call, type DeviceArray } from "@upsweep/core";
import { defineKernel, select, storageWords } from "@upsweep/kernel";
import type { Builder, Parameter, U32, Words } from "@upsweep/kernel";
import { fillingGroups, forEachSpan, shareSpans, spanCount } from "../../engine/tile-loop.ts";
import type { RadixTuning } from "../../tuning/radix.ts";
import { DIGIT_BITS, roundedAt } from "../digits.ts";
import { sortTile, type TileSort } from "../tiles.ts";
import type { Moved } from "../move.ts";
import { passCount, type PlanTable } from "../plan.ts";
import { differingBits, stretching } from "../stretch.ts";
import { LEFTOVER_WORDS, spanOfBuckets, type BucketParameters, type FoundBuckets } from "./bounds.ts";

interface FinishParameters extends BucketParameters {
  keys: Moved;
  values: Moved | undefined;
  repeats: boolean;
}

const finishKernel = defineKernel("finishBuckets", (k, parameters: FinishParameters) => {
  const { length, tuning, plans, bounds } = parameters;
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
      finishTile(k, parameters, { start: begin, count: until.sub(begin) });
      from.set(until);
    });
  });
});

function finishTile(k: Builder, parameters: FinishParameters, { start, count }: TileRange): void {
  const { keys, values, encoder, tuning, plans, leftovers } = parameters;
  const layout = striped(k, tuning.items);
  const last = start.add(count).sub(1);
  const load = (source: Reader): Tile<Raw> => ({
    layout,
    items: range(layout.items).map((slot) => readOne(source, start.add(layout.position(slot)).min(last))),
  });
  const store = (target: Writer, sorted: (slot: number) => Raw): Tile<Raw> =>
    storeTile(k, layout, target, sorted, { start, count });

  const cut = plans.cut.load(0);
  const low = roundedAt(encoder(readOne(keys.source, start)), cut);
  const high = roundedAt(encoder(readOne(keys.source, last)), cut, true);
  const keyTile = load(keys.source);
  const stretch = stretching(low, high);
  const places = spanCount(differingBits(low, high), DIGIT_BITS);
  const leave = (): void =>
    k.if(k.thread.eq(0), () => {
      const entry = leftovers.from(leftovers.atomic("add", 0, 1).mul(LEFTOVER_WORDS).add(1));
      [start, count, places].forEach((part, at) => entry.store(at, part));
    });

  const move = (ranks: U32[]): void => {
    const valueTile = values && load(values.source);
    const sortedKeys = k.phase(() => store(keys.target, sendTile(k, keyTile, ranks, layout)));
    if (low.length > 1) {
      const encoded = mapTile(sortedKeys, encoder);
      const outOfOrder = blockNeighbours(k, encoded, "after", undefined, count).items.map(({ present, value }, slot) =>
        present.and(precedes(value, itemAt(encoded.items, slot))),
      );
      const anyOutOfOrder = outOfOrder.reduce((a, b) => a.or(b));
      k.if(
        anyThread(k, () => anyOutOfOrder),
        leave,
      );
    }
    if (values !== undefined && valueTile !== undefined)
      k.phase(() => store(values.target, sendTile(k, valueTile, ranks, layout)));
  };
  const stretched = mapTile(keyTile, (key) => stretch(encoder(key)));
  blockRankSpread(k, stretched, { count, mostInBin: tuning.mostInBin }, move, leave);
}

/** Stores over the items that the workgroup has loaded. */
function storeTile(
  k: Builder,
  layout: TileLayout,
  target: Writer,
  itemOf: (slot: number) => Raw,
  { start, count }: TileRange,
): Tile<Raw> {
  k.barrier({ storage: true });
  const items = range(layout.items).map(itemOf);
  items.forEach((item, slot) =>
    k.if(layout.position(slot).lt(count), () => writeOne(target, start.add(layout.position(slot)), item)),
  );
  return { layout, items };
}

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
