// Reduces the runs of one key vector along an axis of the values: a scan that stores only each run's last result.
import { computedReader, lengthOf, range, reader, readOne, writeOne, writer } from "@upsweep/collective";
import type { Extent, Reader, Reducer, Relate, Writer } from "@upsweep/collective";
import {
  formatShape,
  itemAt,
  u32,
  UpsweepError,
  wordCount,
  type Call,
  type DeviceArray,
  type DeviceCount,
} from "@upsweep/core";
import { argument, defineParameter, select, wordsOf, word, type U32 } from "@upsweep/kernel";
import { compact } from "../compact/compact.ts";
import { linesAlong } from "../engine/axis.ts";
import { transfer } from "../engine/copy.ts";
import { staged } from "../engine/staging.ts";
import type { Lines } from "../grouping/strips.ts";
import { scanScratch } from "../scan/flat.ts";
import { scanLines } from "../scan/lines.ts";
import { FORWARD } from "../scan/options.ts";
import { byRuns, type RunMarking } from "./run-starts.ts";
import type { SegmentedPass } from "./segmented-chain.ts";

const countChanges = defineParameter(
  (_, { keys, keyCount, continues }: { keys: Reader; keyCount: U32; continues: Relate }): Reducer => ({
    commutative: true,
    lift(raw, index) {
      // Past the end, a tile repeats the last key but not its index.
      const differs = continues(readOne(keys, index.min(keyCount).max(1).sub(1)), raw).not();
      return differs.and(index.ne(0)).cast(u32);
    },
    combine: (earlier, later) => itemAt(wordsOf(earlier), 0).add(itemAt(wordsOf(later), 0)),
  }),
);

/** The number of each valid key's run, and how the keys lie along the values. */
interface Runs {
  numbers: Reader;
  keyCount: U32;
  length: U32;
  inner: U32;
}

const rowOf = ({ length, inner }: Runs, index: U32): U32 => index.div(inner).rem(length);
const runOf = ({ numbers, keyCount }: Runs, row: U32): U32 =>
  select(keyCount.eq(0), 0, itemAt(readOne(numbers, row.min(keyCount.max(1).sub(1))), 0));

const runOfEach = defineParameter((_, runs: Runs): Reader =>
  computedReader(u32, (index) => [runOf(runs, rowOf(runs, index))]),
);

const lastOfRuns = defineParameter((k, { runs, totals }: { runs: Runs; totals: Writer }): Writer => ({
  dtype: totals.dtype,
  writeRun: (first, items, end) =>
    items.forEach((item, at) => {
      const index = first.add(at);
      const row = rowOf(runs, index);
      const [run, next] = [runOf(runs, row), row.add(1)];
      const isLast = next.eq(runs.keyCount).or(runOf(runs, next).ne(run));
      k.if(end === undefined ? isLast : isLast.and(index.lt(end)), () =>
        writeOne(totals, index.sub(row.sub(run).mul(runs.inner)), item),
      );
    }),
}));

const zeros = defineParameter((_, { dtype }: Pick<Reader, "dtype">): Reader =>
  computedReader(dtype, () => range(wordCount(dtype)).map(() => word(0))),
);

/** The lines of values of several axes, which must have an item for each key. */
export function linesOfValues(call: Call, keys: DeviceArray, { shape }: DeviceArray, axis: unknown): Lines | undefined {
  if (shape.length === 0 && axis === undefined) return undefined;
  const lines = linesAlong(call, shape, axis);
  if (shape.length === 1) return undefined;
  if (lines.length === keys.length) return lines;
  throw new UpsweepError(
    "shape",
    `${call.name}: there are ${keys.length} keys, but values has the shape ${formatShape(shape)}. Pass one key for each index of axis ${lines.axis}.`,
  );
}

interface Inputs extends Pick<SegmentedPass, "values" | "reduction" | "initial"> {
  readonly keys: DeviceArray;
  /** That of the keys. */
  readonly extent: Extent;
  readonly runs: RunMarking;
  readonly lines: Lines;
}

/** Each line of the output gets one total for each run of keys, and then zeros. */
export function reduceRunsAlong(
  call: Call,
  inputs: Inputs,
  { count, ...outputs }: { keys: DeviceArray; values: DeviceArray; count: DeviceCount },
  otherBuffers: number,
): void {
  const { extent, runs, values } = inputs;
  // The keys and the values differ in extent, so they are staged apart.
  call.reads(values);
  staged(call, { inputs: { keys: inputs.keys }, extent, outputs, otherBuffers }, ({ keys }, to) => {
    compact(call, extent, { ...runs.of(keys), columns: ["marked"], parts: [{ targets: [to.keys], count }] });
    const changes = countChanges({ keys: reader(keys), keyCount: lengthOf(extent), continues: runs.continues });
    const numbers = scanScratch(call, extent, keys, changes);
    const beside = otherBuffers + to.values.bufferCount + 1;
    staged(call, { inputs: { values }, extent: values, outputs: {}, otherBuffers: beside }, (from) =>
      storeTotals(call, { ...inputs, ...from }, numbers, to.values),
    );
  });
}

function storeTotals(call: Call, inputs: Inputs, numbers: DeviceArray, output: DeviceArray): void {
  const { extent, values, lines, reduction, initial } = inputs;
  const runs = {
    numbers: reader(numbers),
    keyCount: lengthOf(extent),
    length: argument(lines.length),
    inner: argument(lines.inner),
  };
  transfer(call, values, zeros({ dtype: output.dtype }), writer(output), [output]);
  const [byNumber, keys] = [byRuns(call, u32, undefined), runOfEach(runs)];
  scanLines(
    call,
    lines,
    { extent: values, values, reduction, initial, output },
    FORWARD,
    { starts: byNumber.of(numbers, keys), keys, continues: byNumber.continues },
    lastOfRuns({ runs, totals: writer(output) }),
  );
}
