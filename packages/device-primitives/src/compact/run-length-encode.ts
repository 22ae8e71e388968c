// One pass finds where the runs start. Their lengths are then the differences, which cost one word a run to read.
import { lengthOf, reader, readOne, writer, type Extent, type Reader } from "@upsweep/collective";
import {
  checkOptions,
  itemAt,
  runCall,
  u32,
  type Call,
  type DeviceArray,
  type DeviceCount,
  type DType,
  type IndexArray,
} from "@upsweep/core";
import { defineParameter, select, uniform, type U32 } from "@upsweep/kernel";
import { byRuns } from "../by-key/run-starts.ts";
import { transfer } from "../engine/copy.ts";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { checkOneAxis, commonExtent } from "../engine/extent.ts";
import { gathered } from "../engine/gathered.ts";
import { staged } from "../engine/staging.ts";
import { compact, COMPACT_BUFFERS } from "./compact.ts";
import { checkWholeNumber } from "../engine/whole-number.ts";
import { byPredicates, type Flagging } from "./marker.ts";
import { UNIQUE_OPTIONS, type UniqueOptions } from "./unique.ts";

/** Runs of equal items: the first item of each, its index, and the number of items. They share one count. */
export type RunLengths<D extends DType> = {
  readonly values: DeviceArray<D>;
  readonly offsets: IndexArray;
  readonly lengths: IndexArray;
};

/** `D` is the items' type. */
export interface RunLengthEncodeOptions<D extends DType> extends UniqueOptions<D, Outs<RunLengths<D>>> {
  /** Leaves out the runs of fewer items. */
  readonly minLength?: number | undefined;
}

const differences = defineParameter((_, { starts, runs, end }: { starts: Reader; runs: U32; end: U32 }): Reader => ({
  dtype: u32,
  readRun(index, count) {
    const offsets = starts.readRun(index, count).flat();
    const next = index.add(count);
    const following = itemAt(readOne(starts, next.min(runs.sub(1))), 0);
    const ends = [...offsets.slice(1), select(next.lt(runs), following, end)];
    return offsets.map((offset, at) => [itemAt(ends, at).sub(offset)]);
  },
}));

interface Encoding {
  readonly extent: Extent;
  readonly input: DeviceArray;
  readonly heads: Flagging;
  readonly output: RunLengths<DType>;
  readonly count: DeviceCount;
}

const lengthsOf = (starts: IndexArray, runs: Extent, items: Extent) =>
  differences({ starts: reader(starts), runs: lengthOf(runs), end: lengthOf(items) });

function encodeAll(call: Call, { extent, heads, output, count }: Encoding): void {
  const { values, offsets, lengths } = output;
  compact(call, extent, { ...heads, columns: ["marked", "indices"], parts: [{ targets: [values, offsets], count }] });
  const runs = { length: extent.length, deviceCount: count };
  transfer(call, runs, lengthsOf(offsets, runs, extent), writer(lengths), [offsets, lengths]);
}

function encodeLong(call: Call, { extent, input, heads, output, count }: Encoding, minLength: number): void {
  const { values, offsets, lengths } = output;
  const starts = call.scratch(u32, extent.length);
  const runs = { length: extent.length, deviceCount: call.count() };
  compact(call, extent, { ...heads, columns: ["indices"], parts: [{ targets: [starts], count: runs.deviceCount }] });
  const isLong = byPredicates(call, u32, [(length: U32) => length.ge(uniform(minLength))]);
  compact(call, runs, {
    ...isLong.of(starts, lengthsOf(starts, runs, extent)),
    columns: [starts, "marked"],
    parts: [{ targets: [offsets, lengths], count }],
  });
  const firstItems = gathered({ items: reader(input), indices: reader(offsets) });
  transfer(call, { length: extent.length, deviceCount: count }, firstItems, writer(values), [offsets, values]);
}

/** Describes the runs of equal neighbours. The count stays on the device. */
export function runLengthEncode<D extends DType>(
  x: DeviceArray<D>,
  options: RunLengthEncodeOptions<D> = {},
): RunLengths<D> {
  checkOptions("runLengthEncode", options, { ...UNIQUE_OPTIONS, minLength: "any" });
  return runCall("runLengthEncode", { x }, (call) => {
    const { minLength = 1, out } = options;
    checkWholeNumber(call, "the option minLength", minLength);
    checkOuts(call, out, ["values", "offsets", "lengths"]);
    checkOneAxis(call, x);
    const runs = byRuns(call, x.dtype, options.equal);
    const extent = commonExtent(call, { x });
    const count = call.count();
    const outputs = {
      values: destination(call, "out.values", out?.values, x.dtype, [x.length], count),
      offsets: destination(call, "out.offsets", out?.offsets, u32, [x.length], count),
      lengths: destination(call, "out.lengths", out?.lengths, u32, [x.length], count),
    };
    const otherBuffers = COMPACT_BUFFERS + runs.bufferCount;
    staged(call, { inputs: { input: x }, extent, outputs, otherBuffers }, ({ input }, output) => {
      const encoding = { extent, input, heads: runs.of(input), output, count };
      if (minLength <= 1) encodeAll(call, encoding);
      else encodeLong(call, encoding, Math.min(minLength, 2 ** 32 - 1));
    });
    return outputs;
  });
}
