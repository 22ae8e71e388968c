// Counts the digits of each long line, and turns the counts into the place where each digit's items begin.
import { blockLoad, striped } from "@upsweep/block-primitives";
import type { KeyEncoder, RadixKey, Reader } from "@upsweep/collective";
import { u32, type Call } from "@upsweep/core";
import { argument, defineKernel, defineParameter, storageWords, word } from "@upsweep/kernel";
import type { Parameter, U32, Words } from "@upsweep/kernel";
import { zeroWords } from "../engine/clear.ts";
import { forEachSpan, forEachTile } from "../engine/tile-loop.ts";
import { digitCounters } from "./digit-counters.ts";
import { BINS, placesOf } from "./digits.ts";
import { scanDigitCounts } from "./digit-counts.ts";
import type { PassPlan } from "./plan.ts";
import type { LongLines, Tiled, TiledRanges } from "./tiled-ranges.ts";

/** For each line, a word for each value of `places` digits. */
interface LineCounts {
  tiles: TiledRanges;
  counts: Words;
  places: number;
}

const countsOf = ({ counts, places }: LineCounts, lineNumber: U32): Words => counts.from(lineNumber.mul(places * BINS));

/** The keys that a thread loads before it counts them. */
const LOADS = 8;

const countKernel = defineKernel(
  "countLineDigits",
  (
    k,
    { keys, encoder, firstPlace, ...counted }: LineCounts & { keys: Reader; encoder: KeyEncoder; firstPlace: number },
  ) => {
    const { tiles, places } = counted;
    const layout = striped(k, k.threads === 1 ? 1 : LOADS);
    forEachSpan(k, tiles.count, true, (tile) =>
      k.phase(() => {
        const located = tiles.locate(tile);
        const { count, addTo } = digitCounters(k, firstPlace, places);
        forEachTile(k, located.range, layout.size, (part) =>
          blockLoad(k, layout, keys, part).items.forEach((key, slot) =>
            k.if(layout.position(slot).lt(part.count), () => count(encoder(key))),
          ),
        );
        addTo(countsOf(counted, located.lineNumber));
      }),
    );
  },
);

const startsKernel = defineKernel("findLineStarts", (k, counted: LineCounts) => {
  forEachSpan(k, counted.tiles.count, true, (tile) => {
    const { line, lineNumber, firstTile } = counted.tiles.locate(tile);
    k.if(tile.eq(firstTile), () =>
      k.for(0, counted.places, (place) => {
        const counts = countsOf(counted, lineNumber).from(place.mul(BINS));
        scanDigitCounts(k, counts, line.start, (digit, _, start) => counts.store(digit, start));
      }),
    );
  });
});

const linePlan = defineParameter((_, { place, ...counted }: LineCounts & { place: U32 }): PassPlan => ({
  tiles: counted.tiles,
  place,
  leavesBuckets: word(0),
  startsOf: (lineNumber) => countsOf(counted, lineNumber).from(place.rem(counted.places).mul(BINS)),
}));

/** The counts of one read of the keys may take this share of the items' bytes. */
const SCRATCH_SHARE = 0.08;
const MOST_PLACES = 8;

/** Gives the plan of each pass, just before it. Where lines are many, their digits are counted a few at a time. */
export function linePlanner(
  call: Call,
  key: RadixKey,
  { lines }: LongLines,
  tiled: Tiled,
  { bytes, threads }: { readonly bytes: number; readonly threads: number },
): (pass: number, keys: Parameter<Reader>) => Parameter<PassPlan> {
  const affordable = Math.floor((SCRATCH_SHARE * bytes) / (4 * BINS * lines.length));
  let places = MOST_PLACES;
  while (places > 1 && (places > affordable || placesOf(key) % places !== 0)) places--;
  const counts = call.scratch(u32, lines.length * places * BINS);
  const shared = { tiles: tiled.ranges, places };
  const grid = { groups: tiled.groups, threads: Math.min(threads, BINS) };
  return (pass, keys) => {
    if (pass % places === 0) {
      zeroWords(call, counts, 0, { extent: lines, span: 1, wordsPerSpan: places * BINS });
      const counting = { ...shared, counts: storageWords(counts, "write") };
      countKernel(call, grid, { ...counting, keys, encoder: key.encoder, firstPlace: pass });
      startsKernel(call, grid, counting);
    }
    return linePlan({ ...shared, counts: storageWords(counts, "read"), place: argument(pass) });
  };
}
