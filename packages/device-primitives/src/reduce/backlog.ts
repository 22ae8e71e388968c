// The segments that were too long for the team that met them. The longest are also cut into pieces for whole workgroups.
//
// The lists are in no fixed order, but how a segment is cut depends on its length alone, so float results repeat.
import type { TileRange } from "@upsweep/block-primitives";
import { select, type Bool, type Builder, type U32, type Words } from "@upsweep/kernel";
import { spanCount } from "../engine/tile-loop.ts";

export interface Backlog {
  /** Start at zero. */
  readonly counters: Words;
  /** Two words for each piece, then one for each segment. */
  readonly lists: Words;
  readonly pieceCapacity: U32;
  /** Segments past this length are cut. */
  readonly longestWhole: U32;
  /** A multiple of any wide run. */
  readonly shortestPiece: U32;
}

const COUNTER = { segments: 0, pieces: 1, overflowed: 2 } as const;

/** One thread lists a segment's pieces, so they are few: enough to draw all the bandwidth. */
export const MOST_PIECES = 512;

/** How a long segment is cut. */
export function piecesOf({ shortestPiece }: Backlog, length: U32): { count: U32; size: U32 } {
  const size = spanCount(spanCount(length, MOST_PIECES), shortestPiece).mul(shortestPiece);
  return { count: spanCount(length, size), size };
}

/** Lists a segment. Each may be listed once. */
export function postpone(k: Builder, backlog: Backlog, segment: U32, length: U32): void {
  const { counters, lists, pieceCapacity, longestWhole } = backlog;
  lists.store(pieceCapacity.mul(2).add(counters.atomic("add", COUNTER.segments, 1)), segment);
  k.if(length.gt(longestWhole), () => {
    const { count } = piecesOf(backlog, length);
    const first = counters.atomic("add", COUNTER.pieces, count);
    const list = (piece: U32): void => lists.storeWide(piece.mul(2), [segment, first]);
    k.if(
      first.add(count).max(first).le(pieceCapacity),
      () => k.for(first, first.add(count), list),
      () => counters.atomicStore(COUNTER.overflowed, 1),
    );
  });
}

/** A backlog that is complete. Its counts are fit to guard barriers. */
export interface Listed {
  readonly segmentCount: U32;
  readonly pieceCount: U32;
  segmentAt(index: U32): U32;
  /** A piece's segment, and that segment's first piece. */
  pieceAt(index: U32): { segment: U32; first: U32 };
  isCut(range: TileRange): Bool;
}

/** Only overlapping segments can overflow the list of pieces. Then none is cut: they are enough to fill the device. */
export function readBacklog({ counters, lists, pieceCapacity, longestWhole }: Backlog): Listed {
  const cuts = counters.load(COUNTER.overflowed).eq(0);
  return {
    segmentCount: counters.load(COUNTER.segments),
    pieceCount: select(cuts, counters.load(COUNTER.pieces), 0),
    segmentAt: (index) => lists.load(pieceCapacity.mul(2).add(index)),
    pieceAt: (index) => ({ segment: lists.load(index.mul(2)), first: lists.load(index.mul(2).add(1)) }),
    isCut: ({ count }) => cuts.and(count.gt(longestWhole)),
  };
}
