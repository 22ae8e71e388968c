// A scan that starts afresh at each segment, wherever those are said to start.
import { blockStore, flagAt, mapTile } from "@upsweep/block-primitives";
import {
  computedReader,
  lengthOf,
  pack,
  reader,
  readOne,
  redirectedWriter,
  writer,
  type Extent,
  type Reader,
  type Writer,
} from "@upsweep/collective";
import type { Call, DeviceArray } from "@upsweep/core";
import { defineKernel, defineParameter, select, type Parameter, type U32 } from "@upsweep/kernel";
import { planSegments, runSegments, type SegmentedPass, type Segments } from "./segmented-chain.ts";

interface ScanParameters {
  segments: Segments;
  output: Writer;
  exclusive: boolean;
  reverse: boolean;
}

const scanKernel = defineKernel("scanSegments", (k, { segments, output, exclusive, reverse }: ScanParameters) => {
  const { initial, chain } = segments;
  const target = reverse ? redirectedWriter(k, output, (index) => chain.length.sub(1).sub(index)) : output;
  runSegments(k, segments, output.dtype, ({ range, scanned, open, complete }) => {
    const results =
      exclusive && initial !== undefined
        ? mapTile(scanned.previous(open), ({ value }, slot) =>
            select(flagAt(scanned.heads.flags, slot), initial, complete(value)),
          )
        : mapTile(scanned.inclusive(open), complete);
    const packed = mapTile(results, (item) => pack(output.dtype, item));
    blockStore(k, packed, target, range);
  });
});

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

/** An exclusive scan needs `initial`. In `reverse`, the starts are those of the array as read from its end. */
export function scanSegments(
  call: Call,
  pass: SegmentedPass,
  { exclusive, reverse }: { exclusive: boolean; reverse: boolean },
): void {
  const { extent, starts, values, reduction, initial, output } = pass;
  const { grid, chain } = planSegments(call, pass, [], reverse);
  scanKernel(call, grid, {
    segments: {
      values: reverse ? backwards(values, extent) : reader(values),
      starts: starts.marker,
      reducer: reduction.reducer,
      initial,
      chain,
    },
    output: writer(output),
    exclusive,
    reverse,
  });
}
