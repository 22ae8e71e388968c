// A scan that starts afresh at each segment, wherever those are said to start.
import { blockStore, flagAt, flagsBelow, mapTile, type Tile, type TileRange } from "@upsweep/block-primitives";
import {
  castItem,
  computedReader,
  lengthOf,
  pack,
  reader,
  readOne,
  redirectedWriter,
  unpack,
  writer,
  type Extent,
  type Raw,
  type Reader,
  type Writer,
} from "@upsweep/collective";
import { itemAt, sameDType, type Call, type DeviceArray } from "@upsweep/core";
import { defineKernel, defineParameter, select, type Builder, type Parameter, type U32 } from "@upsweep/kernel";
import type { Marker } from "../compact/marker.ts";
import type { Direction } from "../scan/options.ts";
import { planSegments, runSegments, type SegmentedPass, type Segments, type Spacing } from "./segmented-chain.ts";

interface ScanParameters {
  segments: Segments;
  target: Writer;
  exclusive: boolean;
  gaps: Marker | undefined;
}

const scanKernel = defineKernel("scanSegments", (k, { segments, target, exclusive, gaps }: ScanParameters) => {
  const { values, initial } = segments;
  runSegments(k, segments, { dtype: target.dtype, countsStarts: false }, ({ range, scanned, open, complete }) => {
    const results =
      exclusive && initial !== undefined
        ? mapTile(scanned.previous(open), ({ value }, slot) =>
            select(flagAt(scanned.heads.flags, slot), initial, complete(value)),
          )
        : mapTile(scanned.inclusive(open), complete);
    const packed = mapTile(results, (item) => pack(target.dtype, item));
    blockStore(k, gaps === undefined ? packed : withGaps(k, packed, range, gaps, values, target), target, range);
  });
});

/** Puts the input's items in place of the flagged results. Loading them again spares registers. */
function withGaps(
  k: Builder,
  results: Tile<Raw>,
  range: TileRange,
  gaps: Marker,
  values: Reader,
  { dtype }: Writer,
): Tile<Raw> {
  const { layout } = results;
  const flags = itemAt(gaps(k, layout, range).flags, 0).and(flagsBelow(k, layout, range.count));
  const original = (slot: number): Raw => {
    const raw = readOne(values, range.start.add(layout.position(slot)));
    return sameDType(values.dtype, dtype) ? raw : pack(dtype, castItem(unpack(values.dtype, raw), dtype));
  };
  const restore = (): Raw[] =>
    results.items.map((result, slot) =>
      k.choose(
        flagAt(flags, slot),
        () => original(slot),
        () => result,
      ),
    );
  return { layout, items: k.choose(flags.eq(0), () => results.items, restore) };
}

/** Writes an array of `length` items from its end. */
export const mirroredWriter = defineParameter((k, { target, length }: { target: Writer; length: U32 }) =>
  redirectedWriter(k, target, (index) => length.sub(1).sub(index)),
);

const mirrored = defineParameter((_, { source, length, lag }: { source: Reader; length: U32; lag: number }) => {
  const last = length.sub(1);
  return computedReader(source.dtype, (index) =>
    readOne(source, last.sub(lag === 0 ? index : index.max(lag).sub(lag))),
  );
});

/** Reads an array from its end, each item `lag` places late. */
export function backwards(array: DeviceArray, extent: Extent, lag = 0): Parameter<Reader> {
  return mirrored({ source: reader(array), length: lengthOf(extent), lag });
}

interface Extras extends Spacing {
  /** Stands for the output. */
  readonly target?: Parameter<Writer>;
  /** Flags the items that are carried over unchanged. */
  readonly gaps?: Parameter<Marker>;
}

/** An exclusive scan needs `initial`. In `reverse`, the starts are those of the array as read from its end. */
export function scanSegments(
  call: Call,
  pass: SegmentedPass,
  { exclusive, reverse }: Direction,
  { target = writer(pass.output), gaps, ...spacing }: Extras = {},
): void {
  const { extent, starts, values, reduction, initial } = pass;
  for (const { grid, chain } of planSegments(call, pass, [], { ...spacing, scattered: reverse })) {
    scanKernel(call, grid, {
      segments: {
        values: reverse ? backwards(values, extent) : reader(values),
        starts: starts.marker,
        reducer: reduction.reducer,
        initial,
        chain,
      },
      target: reverse ? mirroredWriter({ target, length: lengthOf(extent) }) : target,
      exclusive,
      gaps,
    });
  }
}
