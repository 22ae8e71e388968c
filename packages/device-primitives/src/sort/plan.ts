// Reads the keys once, counts every digit, and decides on the device what each pass does.
//
// A digit on which all keys agree needs no pass. Passes alternate between two buffers and the host has already
// chosen the one for the result, so they are dropped in pairs, from the end.
import {
  addition,
  blocked,
  blockLoad,
  blockScan,
  digitOf,
  forEachIndex,
  increment,
  sharedCounters,
  some,
  striped,
} from "@upsweep/block-primitives";
import { lengthOf, range, reader, type Extent, type KeyEncoder, type RadixKey, type Reader } from "@upsweep/collective";
import { itemAt, u32, type Call, type DeviceArray, type IndexArray } from "@upsweep/core";
import {
  defineKernel,
  defineParameter,
  select,
  storageWords,
  word,
  type Builder,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { fillingGroups, forEachSpan, forEachTile, partOf, spanCount, wholeRange } from "../engine/tile-loop.ts";
import { fitTiling, spanOf, type Tiling } from "../engine/tiling.ts";
import { streamTuning } from "../tuning.ts";
import { BINS, DIGIT_BITS, placesOf } from "./digits.ts";
import { tilesOfWhole, type TiledRanges } from "./tiled-ranges.ts";

/** What one pass is to do. */
export interface PassPlan {
  /** None if the pass is dropped. */
  readonly tiles: TiledRanges;
  /** The digit to sort by. */
  readonly place: U32;
  /** Where each value of the digit begins in the output, for one line. */
  startsOf(lineNumber: U32): Words;
}

const PLAN_WORDS = BINS + 2;

/** The plan of one pass in tiles of `size`, from the array that {@link planPasses} gave. */
export const passPlan = defineParameter(
  (_, { plans, pass, size }: { plans: Words; pass: U32; size: number }): PassPlan => {
    const plan = plans.from(pass.mul(PLAN_WORDS));
    const place = plan.load(BINS + 1);
    return { tiles: tilesOfWhole(plan.load(BINS), size), place, startsOf: () => plans.from(place.mul(PLAN_WORDS)) };
  },
);

/** Gives `use` each digit's count, and where its items begin if the first begin at `first`. Every thread must call it. */
export function scanDigitCounts(
  k: Builder,
  counts: Words,
  first: U32,
  use: (digit: U32, count: U32, start: U32) => void,
): void {
  const earlier = k.variable(first);
  const scanTurn = (firstDigit: U32): void => {
    const digit = firstDigit.add(k.thread);
    const count = counts.load(digit);
    const scan = blockScan(k, { layout: blocked(k, 1), items: [count] }, addition);
    use(digit, count, itemAt(scan.exclusive(some(earlier.get())).items, 0).value);
    earlier.set(earlier.get().add(scan.total));
  };
  k.for(0, BINS, scanTurn, k.threads);
}

interface CountParameters {
  keys: Reader;
  encoder: KeyEncoder;
  length: U32;
  places: number;
  tiling: Tiling;
  counts: Words;
}

const countKernel = defineKernel(
  "countDigits",
  (k, { keys, encoder, length, places, tiling, counts }: CountParameters) => {
    const layout = striped(k, tiling.items, tiling.run);
    const span = spanOf(tiling);
    const counters = sharedCounters(k, "counters", places * BINS);
    forEachSpan(k, spanCount(length, span), true, (index) => {
      forEachTile(k, partOf(wholeRange(length), span, index), layout.size, (tile) => {
        const count = (key: readonly U32[]): void =>
          range(places).forEach((place) => increment(k, counters.from(place * BINS), digitOf(key, place, DIGIT_BITS)));
        k.if(
          tile.count.eq(layout.size),
          () =>
            blockLoad(k, layout, keys, { ...tile, count: word(layout.size) })
              .items.map(encoder)
              .forEach(count),
          () =>
            k.for(
              k.thread,
              tile.count,
              (item) => count(encoder(itemAt(keys.readRun(tile.start.add(item), 1), 0))),
              k.threads,
            ),
        );
      });
    });
    k.barrier();
    forEachIndex(k, places * BINS, (index) => {
      const count = counters.load(index);
      k.if(count.ne(0), () => void counts.atomic("add", index, count));
    });
  },
);

const planKernel = defineKernel(
  "planPasses",
  (k, { counts, plans, length, places }: { counts: Words; plans: Words; length: U32; places: number }) => {
    const agreed = sharedCounters(k, "agreed", places);
    k.for(0, places, (place) =>
      scanDigitCounts(k, counts.from(place.mul(BINS)), word(0), (digit, count, start) => {
        k.if(count.eq(length), () => agreed.atomicStore(place, 1));
        plans.store(place.mul(PLAN_WORDS).add(digit), start);
      }),
    );
    k.barrier();
    k.if(k.thread.eq(0), () => {
      const flags = range(places).map((place) => agreed.load(place));
      // At least one pass must run, to bring the items to the output.
      let droppable = flags
        .reduce((a, b) => a.add(b))
        .min(places - 1)
        .and(2 ** 32 - 2);
      let pass = word(0);
      for (const place of range(places)) {
        plans.store(place * PLAN_WORDS + BINS, 0);
        plans.store(place * PLAN_WORDS + BINS + 1, 0);
      }
      flags.forEach((flag, place) => {
        const dropped = flag.min(droppable);
        const plan = plans.from(pass.mul(PLAN_WORDS));
        plan.store(BINS, select(dropped.eq(0), length, 0));
        plan.store(BINS + 1, place);
        droppable = droppable.sub(dropped);
        pass = pass.add(1).sub(dropped);
      });
    });
  },
);

/** Plans a sort's passes. `counts` has one zeroed word for each value of each digit. */
export function planPasses(
  call: Call,
  keys: DeviceArray,
  extent: Extent,
  key: RadixKey,
  counts: IndexArray,
): IndexArray {
  const places = placesOf(key);
  const length = lengthOf(extent);
  const tiling = fitTiling(call, streamTuning(call, "digits"), [keys], { cost: 5 * places });
  const { threads, residentGroups } = tiling;
  const groups = Math.min(Math.ceil(extent.length / spanOf(tiling)), fillingGroups(call));
  countKernel(
    call,
    { groups, threads, residentGroups },
    { keys: reader(keys), encoder: key.encoder, length, places, tiling, counts: storageWords(counts, "write") },
  );
  const plans = call.scratch(u32, places * PLAN_WORDS);
  planKernel(
    call,
    { groups: 1, threads: Math.min(threads, BINS) },
    { counts: storageWords(counts, "read"), plans: storageWords(plans, "write"), length, places },
  );
  return plans;
}
