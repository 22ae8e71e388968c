// Scatters in parallel with the result of a serial loop, where several items may go to one place.
import {
  computedReader,
  indexReader,
  lengthOf,
  reader,
  readOne,
  resolveRadixKey,
  writeOne,
  writer,
  type Extent,
  type Reader,
  type Reduction,
  type Writer,
} from "@upsweep/collective";
import { itemAt, u32, type Call, type DeviceArray } from "@upsweep/core";
import { defineKernel, defineParameter, select, storageWords, type U32, type Words } from "@upsweep/kernel";
import { byRuns } from "../by-key/run-starts.ts";
import { backwards, scanSegments } from "../by-key/segmented-scan.ts";
import { zeroedScratch } from "../engine/clear.ts";
import { copy } from "../engine/copy.ts";
import { itemGrid } from "../engine/tile-loop.ts";
import { radixSort } from "../sort/radix.ts";
import { combining, depositAll, storing, type Deposit } from "./deposit.ts";
import { forEachRead } from "./item-loop.ts";
import { NOWHERE } from "./places.ts";

/** Items, and the place of each in the target. */
export interface Scattering {
  readonly extent: Extent;
  readonly items: DeviceArray;
  readonly places: DeviceArray;
  readonly target: DeviceArray;
}

/** With more places than this for each item, a table of them all costs more than sorting the items. */
const MOST_PLACES_PER_ITEM = 16;

/** Leaves the last item that goes to each place. */
export function scatterLast(call: Call, job: Scattering): void {
  const { extent, items, places, target } = job;
  const tableFits = 4 * target.length <= call.capabilities.maxBufferBytes;
  if (!tableFits || target.length > MOST_PLACES_PER_ITEM * extent.length) {
    const sorted = sortByPlace(call, job);
    return depositAll(call, extent, sorted.lasts, reader(sorted.items), storing(target));
  }
  const winners = zeroedScratch(call, target.length);
  const claim = claiming({ winners: storageWords(winners, "write"), length: lengthOf(extent) });
  depositAll(call, extent, backwards(places, extent), indexReader(), claim);
  collectKernel(call, itemGrid(call, target.length), {
    winners: reader(winners),
    length: lengthOf(winners),
    items: reader(items),
    target: writer(target),
  });
}

/** A winner is an index plus one. The last items claim first, so at a popular place most see that they have lost. */
const claiming = defineParameter(
  (k, { winners, length }: { winners: Words; length: U32 }): Deposit =>
    (place, _, fromEnd) => {
      const claim = length.sub(fromEnd);
      k.if(winners.atomicLoad(place).lt(claim), () => void winners.atomic("max", place, claim));
    },
);

interface CollectParameters {
  winners: Reader;
  length: U32;
  items: Reader;
  target: Writer;
}

const collectKernel = defineKernel("collectWinners", (k, { winners, length, items, target }: CollectParameters) => {
  forEachRead(k, winners, length, (raw, place) => {
    const winner = itemAt(raw, 0);
    k.if(winner.ne(0), () => writeOne(target, place, readOne(items, winner.sub(1))));
  });
});

const lastOfEachRun = defineParameter((_, { places, length }: { places: Reader; length: U32 }) =>
  computedReader(u32, (index) => {
    const last = length.sub(1);
    const [place, next] = [itemAt(readOne(places, index), 0), itemAt(readOne(places, index.add(1).min(last)), 0)];
    return [select(index.eq(last).or(place.ne(next)), place, NOWHERE)];
  }),
);

/** Combines each place's items in their order, and their total with what the target holds. */
export function scatterCombined(call: Call, job: Scattering, reduction: Reduction): void {
  const { extent, target } = job;
  const sorted = sortByPlace(call, job);
  const totals = call.scratch(target.dtype, extent.length);
  const starts = byRuns(call, u32, undefined).of(sorted.places);
  const pass = { extent, starts, values: sorted.items, reduction, initial: undefined, output: totals };
  scanSegments(call, pass, { exclusive: false, reverse: false });
  depositAll(call, extent, sorted.lasts, reader(totals), combining(target, reduction, true));
}

/** `lasts` has the place only of the last item that goes there. */
function sortByPlace(call: Call, { extent, items, places, target }: Scattering) {
  const keys = call.scratch(u32, extent.length);
  copy(call, extent, places, keys);
  const sorted = { places: call.scratch(u32, extent.length), items: call.scratch(items.dtype, extent.length) };
  // These bits of NOWHERE are past every place too.
  const key = resolveRadixKey(call, u32, { bits: [0, 32 - Math.clz32(target.length)] });
  radixSort(call, { extent, keys, sortedKeys: sorted.places, values: { source: items, target: sorted.items } }, key);
  return { ...sorted, lasts: lastOfEachRun({ places: reader(sorted.places), length: lengthOf(extent) }) };
}
