// Scans segments in one flat pass. Their bounds go to a bitmap first, so their lengths do not affect the balance.
import type { TileFlags, TileLayout, TileRange } from "@upsweep/block-primitives";
import type { Reducer } from "@upsweep/collective";
import { itemAt, type Call } from "@upsweep/core";
import { defineKernel, defineParameter, storageWords, word, wordsOf } from "@upsweep/kernel";
import type { Item, U32, Words } from "@upsweep/kernel";
import type { SegmentedPass } from "../by-key/segmented-chain.ts";
import { scanSegments } from "../by-key/segmented-scan.ts";
import type { Marker } from "../compact/marker.ts";
import { zeroedScratch } from "../engine/clear.ts";
import { forEachItem, itemGrid } from "../engine/tile-loop.ts";
import type { Ranges } from "../grouping/ranges.ts";
import type { SegmentGrouping } from "../grouping/segments.ts";
import { scanScratch } from "./flat.ts";
import type { Direction } from "./options.ts";

/** Adjacent segments cover one range, whose bounds are the words before the bitmap of heads. */
const BOUND_WORDS = 2;

interface MarkParameters {
  ranges: Ranges;
  reverse: boolean;
  heads: Words;
  /** A bit wherever a gap begins or ends. Adjacent segments need none. */
  edges: Words | undefined;
}

const markKernel = defineKernel("markSegments", (k, { ranges, reverse, heads, edges }: MarkParameters) => {
  const bitOf = (index: U32): U32 => word(1).shl(index.and(31));
  forEachItem(k, ranges.count, (segment) => {
    const { start, count } = ranges.at(segment);
    const begin = reverse ? ranges.length.sub(start).sub(count) : start;
    const end = begin.add(count);
    k.if(count.ne(0), () => {
      heads.atomic("or", begin.shr(5).add(BOUND_WORDS), bitOf(begin));
      for (const edge of [begin, end]) edges?.atomic("xor", edge.shr(5), bitOf(edge));
    });
    if (edges !== undefined) return;
    const [first, last] = [word(0), ranges.count.sub(1)];
    k.if(segment.eq(reverse ? last : first), () => heads.store(0, begin));
    k.if(segment.eq(reverse ? first : last), () => heads.store(1, end));
  });
});

const onlyWord = (state: Item): U32 => itemAt(wordsOf(state), 0);

/** A running parity of bits, which turns the edges of gaps into the items that segments cover. */
const parity = defineParameter((): Reducer => ({
  commutative: false,
  lift: (raw) => [1, 2, 4, 8, 16].reduce((bits, by) => bits.xor(bits.shl(by)), itemAt(raw, 0)),
  combine: (earlier, later) => onlyWord(later).xor(word(0).sub(onlyWord(earlier).shr(31))),
}));

/** A thread's flags, from the bits of each of its runs. A run is aligned, so it lies in one word of a bitmap. */
function flagsOf(layout: TileLayout, { start, count }: TileRange, bitsFrom: (index: U32) => U32): TileFlags {
  const [first, last] = [start.add(layout.position(0)), start.add(count).sub(1)];
  return layout.runStarts.reduce((flags, slot) => {
    const bits = bitsFrom(first.add(layout.offset(slot)).min(last));
    return flags.or(bits.and(2 ** layout.run - 1).shl(slot));
  }, word(0));
}

const bitsOf = (bitmap: Words) => (index: U32) => bitmap.load(index.shr(5)).shr(index.and(31));

const flagHeads = defineParameter((_, { heads }: { heads: Words }): Marker => (_k, layout, tile) => ({
  flags: [flagsOf(layout, tile, bitsOf(heads.from(BOUND_WORDS)))],
}));

const flagGaps = defineParameter(
  (_, { heads, covered }: { heads: Words; covered: Words | undefined }): Marker =>
    (k, layout, tile) => {
      if (covered !== undefined) return { flags: [flagsOf(layout, tile, (index) => bitsOf(covered)(index).not())] };
      const [begin, end] = [heads.load(0), heads.load(1)];
      const bitsBelow = (bound: U32, index: U32): U32 =>
        word(1)
          .shl(bound.sub(index.min(bound)).min(layout.run))
          .sub(1);
      const flags = k.choose(
        tile.start.ge(begin).and(tile.start.add(tile.count).le(end)),
        () => word(0),
        () => flagsOf(layout, tile, (index) => bitsBelow(begin, index).or(bitsBelow(end, index).not())),
      );
      return { flags: [flags] };
    },
);

/** The buffers that {@link scanRanges} binds beside those of a chain. */
export const RANGE_BUFFERS = 2;

export function scanRanges(
  call: Call,
  { ranges, extent: segments, adjacent }: SegmentGrouping,
  pass: Omit<SegmentedPass, "starts">,
  direction: Direction,
): void {
  // A segment's end may be the array's.
  const words = (pass.extent.length >> 5) + 1;
  const heads = zeroedScratch(call, BOUND_WORDS + 1, { extent: pass.extent, span: 32, wordsPerSpan: 1 });
  const edges = adjacent ? undefined : zeroedScratch(call, words);
  markKernel(call, itemGrid(call, segments.length), {
    ranges,
    reverse: direction.reverse,
    heads: storageWords(heads, "write"),
    edges: edges && storageWords(edges, "write"),
  });
  const covered = edges && scanScratch(call, { length: words, deviceCount: undefined }, edges, parity({}));
  const starts = { marker: flagHeads({ heads: storageWords(heads, "read") }), marked: [], cost: 1 };
  const gaps = flagGaps({ heads: storageWords(heads, "read"), covered: covered && storageWords(covered, "read") });
  scanSegments(call, { ...pass, starts }, direction, { gaps, meanLength: pass.extent.length / segments.length });
}
