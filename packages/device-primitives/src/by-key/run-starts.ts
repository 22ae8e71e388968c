// Finds where runs of equal neighbouring keys start.
import { blockHeadFlags, blockLoad, type TileFlags, type TileRange } from "@upsweep/block-primitives";
import { reader, readOne, resolveEquality, type Reader, type Relate } from "@upsweep/collective";
import { u32, wordCount, type Call, type DType } from "@upsweep/core";
import { defineParameter, type Builder } from "@upsweep/kernel";
import type { Marker, Marking } from "../compact/marker.ts";

/** Adds a head for the array's first item. */
export function withFirstHead(k: Builder, heads: TileFlags, { start }: TileRange): TileFlags {
  return heads.or(start.or(k.thread).eq(0).cast(u32));
}

interface Keys {
  source: Reader;
  equal: Relate;
  reversed: boolean;
}

const compareNeighbours = defineParameter((_, { source, equal, reversed }: Keys): Marker => (k, layout, tile) => {
  const items = blockLoad(k, layout, source, tile);
  const heads = blockHeadFlags(k, items, reversed ? (a, b) => equal(b, a) : equal, (position) =>
    readOne(source, tile.start.add(position.min(tile.count)).max(1).sub(1)),
  );
  return { flags: [withFirstHead(k, heads, tile)], items };
});

/** Flags each key that differs from the one before. If the keys come `reversed`, `equal` still sees the array's order. */
export function byRuns(call: Call, dtype: DType, equal: unknown, reversed = false): Marking {
  const { bufferCount, relate } = resolveEquality(call, dtype, equal);
  return {
    bufferCount,
    of: (array, source = reader(array)) => ({
      marker: compareNeighbours({ source, equal: relate, reversed }),
      marked: [array],
      cost: 4 * wordCount(dtype),
    }),
  };
}
