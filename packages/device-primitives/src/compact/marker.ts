// Markers: the part of a compacting or segmented kernel that flags a tile's items.
import {
  blockLoad,
  mapTile,
  packFlags,
  type Tile,
  type TileFlags,
  type TileLayout,
  type TileRange,
} from "@upsweep/block-primitives";
import { range, reader, traceCallback, unpack, type DeviceItem, type Raw, type Reader } from "@upsweep/collective";
import { bool, itemAt, u32, UpsweepError, type Call, type DeviceArray, type DType } from "@upsweep/core";
import {
  defineParameter,
  toCondition,
  word,
  type Bool,
  type Builder,
  type Item,
  type Like,
  type Parameter,
  type U32,
  type Value,
} from "@upsweep/kernel";

/** Whether an item, at an index, is wanted. */
export type Predicate<D extends DType> = (item: DeviceItem<D>, index: U32) => Like<"bool">;

/** What a marker found in a tile. Flags past the end of the array may be anything. */
export interface Marks {
  /** One set for each part of the result. */
  readonly flags: readonly TileFlags[];
  /** The items that it loaded, if any, so that they need no second load. */
  readonly items?: Tile<Raw>;
}

/** Flags a blocked or subgroup-striped tile. Every thread calls it, perhaps more than once for a tile. */
export type Marker = (k: Builder, layout: TileLayout, tile: TileRange) => Marks;

/** A marker as a launch passes it. */
export interface Flagging {
  readonly marker: Parameter<Marker>;
  /** The arrays whose tiles it loads. */
  readonly marked: readonly DeviceArray[];
  /** About how many statements each item takes. */
  readonly cost: number;
  /** Set where it compares each item with the one before. */
  readonly findsRuns?: boolean;
}

/** A way to flag an array's items, as a call has resolved it. */
export interface Marking {
  /** How many buffers it reads beside the array. */
  readonly bufferCount: number;
  /** Applies it to an array, read in order or through `source`. */
  of(array: DeviceArray, source?: Parameter<Reader>): Flagging;
}

/** The index of each item. Positions past the end repeat the last, as their items do. */
export function indicesOf(layout: TileLayout, { start, count }: TileRange): Tile<U32> {
  const [first, last] = [start.add(layout.position(0)), start.add(count).sub(1)];
  return { layout, items: range(layout.items).map((slot) => first.add(layout.offset(slot)).min(last)) };
}

interface Tests {
  source: Reader;
  tests: readonly ((item: Item, index: U32) => Bool)[];
}

const testItems = defineParameter((_, { source, tests }: Tests): Marker => (k, layout, tile) => {
  const items = blockLoad(k, layout, source, tile);
  const indices = indicesOf(layout, tile);
  let taken = word(0);
  const flags = tests.map((test) => {
    const passed = packFlags(
      mapTile(indices, (index, slot) => test(unpack(source.dtype, itemAt(items.items, slot)), index)),
    );
    const own = passed.and(taken.not());
    taken = taken.or(passed);
    return own;
  });
  return { flags: [...flags, taken.not()], items };
});

/** Gives each item to the first predicate that it passes. One more set of flags has those that pass none. */
export function byPredicates(call: Call, dtype: DType, predicates: readonly unknown[]): Marking {
  const tests = predicates.map((predicate, index) => {
    const role = predicates.length === 1 ? "the predicate" : `predicate ${index + 1}`;
    return traceCallback(call, role, predicate, [dtype, u32], (returned) =>
      toCondition(returned, `${call.name}: the result of ${role}`),
    );
  });
  return {
    bufferCount: tests.reduce((sum, { bufferCount }) => sum + bufferCount, 0),
    of: (array, source = reader(array)) => ({
      marker: testItems({ source, tests }),
      marked: [array],
      cost: tests.reduce((sum, { size }) => sum + size, 1),
    }),
  };
}

/** Flags the items that pass a predicate or, without one, those that are not zero. `role` names the array in errors. */
export function byFlags(call: Call, role: string, dtype: DType, predicate?: unknown): Marking {
  if (predicate !== undefined || dtype.kind !== "record") {
    return byPredicates(call, dtype, [predicate ?? ((flag: Value) => flag.cast(bool))]);
  }
  throw new UpsweepError(
    "dtype",
    `${call.name}: ${role} holds records, but flags are scalars that are zero or not. Pass such an array.`,
  );
}

/** The items that a marker loaded, for a kernel that was told to store them. */
export function markedItems({ items }: Marks): Tile<Raw> {
  if (items === undefined)
    throw new UpsweepError("compile", "The marker loads no items. Pass their array as a column.");
  return items;
}
