// The least or greatest item and its index: a reduction of (key, index) pairs, which no order of operands can change.
import {
  precedes,
  reader,
  readOne,
  resolveRadixKey,
  writeOne,
  writer,
  type Decomposer,
  type KeyEncoder,
  type Reader,
  type Reducer,
  type Writer,
} from "@upsweep/collective";
import { checkOptions, itemAt, runCall, u32, type DeviceArray, type DType, type IndexArray } from "@upsweep/core";
import { defineParameter, select, wordsOf, type Raise } from "@upsweep/kernel";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { staged } from "../engine/staging.ts";
import { GROUPING_OPTIONS, type GroupingOptions } from "../grouping/options.ts";
import type { Conclude } from "./fold.ts";
import { resolveGroups } from "./groups.ts";

/** Chosen items and where they were. */
export type Selection<D extends DType> = {
  readonly values: DeviceArray<D>;
  readonly indices: IndexArray;
};

/** How `argMin` and `argMax` compare and group items of type `D`, and where they write. */
export interface ArgExtremeOptions<D extends DType> extends GroupingOptions {
  /** The fields to compare by, as for `sort`. */
  readonly by?: Decomposer<D> | undefined;
  readonly out?: Outs<Selection<D>> | undefined;
}

const earliest = defineParameter((_, { encoder }: { encoder: KeyEncoder }): Reducer => ({
  commutative: true,
  lift: (raw, index) => [index, ...encoder(raw)],
  combine: (a, b) => select(precedes(wordsOf(b), wordsOf(a)), b, a),
}));

interface Ending {
  input: Reader;
  values: Writer;
  indices: Writer;
  onEmpty: Raise | undefined;
}

const writeWinner = defineParameter(
  (k, { input, values, indices, onEmpty }: Ending): Conclude =>
    ({ present, value }, _reducer, { index, start, stride }) => {
      const winner = itemAt(wordsOf(value), 0);
      const write = (): void => {
        writeOne(values, index, readOne(input, winner));
        writeOne(indices, index, [winner.sub(start).div(stride)]);
      };
      k.if(present, write, () => onEmpty?.(index, 0));
    },
);

function argExtreme<D extends DType>(
  name: string,
  greatest: boolean,
  x: DeviceArray<D>,
  options: ArgExtremeOptions<D>,
): Selection<D> {
  checkOptions(name, options, { ...GROUPING_OPTIONS, by: "function", out: "object" });
  return runCall(name, { x }, (call) => {
    checkOuts(call, options.out, ["values", "indices"]);
    const key = resolveRadixKey(call, x.dtype, { by: options.by, descending: greatest }, true);
    const groups = resolveGroups(call, x, options);
    const { extent, shape, count } = groups;
    const onEmpty = groups.refuseEmpty("Check the length first, or use topK, which gives no items.");
    const outputs = {
      values: destination(call, "out.values", options.out?.values, x.dtype, shape, count),
      indices: destination(call, "out.indices", options.out?.indices, u32, shape, count),
    };
    staged(
      call,
      { inputs: { input: x }, extent, outputs, otherBuffers: groups.bufferCount + key.bufferCount + 1 },
      ({ input }, { values, indices }) => {
        const stateWords = 1 + Math.ceil(key.bits / 32);
        const conclude = writeWinner({
          input: reader(input),
          values: writer(values),
          indices: writer(indices),
          onEmpty,
        });
        groups.fold(input, {
          reducer: earliest({ encoder: key.encoder }),
          stateWords,
          cost: 8 * stateWords,
          conclude,
        });
      },
    );
    return outputs;
  });
}

/** The first of the least items, or the first NaN, and its index: flat, or within its line or segment. */
export function argMin<D extends DType>(x: DeviceArray<D>, options: ArgExtremeOptions<D> = {}): Selection<D> {
  return argExtreme("argMin", false, x, options);
}

/** The first of the greatest items, or the first NaN, and its index: flat, or within its line or segment. */
export function argMax<D extends DType>(x: DeviceArray<D>, options: ArgExtremeOptions<D> = {}): Selection<D> {
  return argExtreme("argMax", true, x, options);
}
