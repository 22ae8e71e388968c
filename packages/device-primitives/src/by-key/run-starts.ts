// Finds where runs of equal neighbouring keys start.
import { blockHeadFlags, blockLoad, type TileFlags, type TileRange } from "@upsweep/block-primitives";
import { reader, readOne, resolveEquality, scalarsOf, unpack, type Reader, type Relate } from "@upsweep/collective";
import { bool, itemAt, u32, wordCount, type Call, type DType } from "@upsweep/core";
import { defineParameter, type Builder, type Parameter } from "@upsweep/kernel";
import { byFlags, type Marker, type Marking } from "../compact/marker.ts";

/** Adds a head for the array's first item. */
export function withFirstHead(k: Builder, heads: TileFlags, { start }: TileRange): TileFlags {
  return heads.or(start.or(k.thread).eq(0).cast(u32));
}

const compareNeighbours = defineParameter(
  (_, { source, continues }: { source: Reader; continues: Relate }): Marker =>
    (k, layout, tile) => {
      const items = blockLoad(k, layout, source, tile);
      const heads = blockHeadFlags(k, items, continues, (position) =>
        readOne(source, tile.start.add(position.min(tile.count)).max(1).sub(1)),
      );
      return { flags: [withFirstHead(k, heads, tile)], items };
    },
);

/** A way to find where runs start. */
export interface RunMarking extends Marking {
  /** Whether the second of two neighbouring keys, in the order that they are read, continues the first one's run. */
  readonly continues: Parameter<Relate>;
}

const swapped = defineParameter(
  (_, { relate }: { relate: Relate }): Relate =>
    (a, b) =>
      relate(b, a),
);

/** Flags each key that differs from the one before. If the keys come `reversed`, `equal` still sees the array's order. */
export function byRuns(call: Call, dtype: DType, equal: unknown, reversed = false): RunMarking {
  const { bufferCount, relate } = resolveEquality(call, dtype, equal);
  const continues = reversed ? swapped({ relate }) : relate;
  return {
    bufferCount,
    continues,
    of: (array, source = reader(array)) => ({
      marker: compareNeighbours({ source, continues }),
      marked: [array],
      cost: 4 * wordCount(dtype),
      findsRuns: true,
    }),
  };
}

const isNoHead = defineParameter(
  (_, { dtype }: { dtype: DType }): Relate =>
    (_earlier, later) =>
      itemAt(scalarsOf(unpack(dtype, later)), 0)
        .cast(bool)
        .not(),
);

/** Takes the keys as flags, each of which starts a run unless it is zero. */
export function byHeads(call: Call, dtype: DType, reversed: boolean): RunMarking {
  const relate = isNoHead({ dtype });
  return { ...byFlags(call, "keys", dtype), continues: reversed ? swapped({ relate }) : relate };
}
