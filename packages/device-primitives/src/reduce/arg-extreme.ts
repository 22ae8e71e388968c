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
import { defineParameter, select, word, wordsOf, type Raise } from "@upsweep/kernel";
import { checkOuts, destination, type Outs } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { refuseEmpty } from "./empty.ts";
import { FOLD_BUFFERS, foldArray, type Conclude } from "./fold.ts";

/** Chosen items and where they were. */
export interface Selection<D extends DType> {
  readonly values: DeviceArray<D>;
  readonly indices: IndexArray;
}

export interface ArgExtremeOptions<D extends DType> {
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
    ({ present, value }) => {
      const index = itemAt(wordsOf(value), 0);
      const write = (): void => {
        writeOne(values, word(0), readOne(input, index));
        writeOne(indices, word(0), [index]);
      };
      k.if(present, write, () => onEmpty?.(0, 0));
    },
);

function argExtreme<D extends DType>(
  name: string,
  greatest: boolean,
  x: DeviceArray<D>,
  options: ArgExtremeOptions<D>,
): Selection<D> {
  checkOptions(name, options, { by: "function", out: "object" });
  return runCall(name, { x }, (call) => {
    checkOuts(call, options.out, ["values", "indices"]);
    const key = resolveRadixKey(call, x.dtype, { by: options.by, descending: greatest }, true);
    const extent = commonExtent(call, { x });
    const onEmpty = refuseEmpty(call, extent, "Check the length first, or use topK, which gives no items.");
    const outputs = {
      values: destination(call, "out.values", options.out?.values, x.dtype, []),
      indices: destination(call, "out.indices", options.out?.indices, u32, []),
    };
    staged(
      call,
      { inputs: { input: x }, extent, outputs, otherBuffers: FOLD_BUFFERS + key.bufferCount + 1 },
      ({ input }, { values, indices }) => {
        const stateWords = 1 + Math.ceil(key.bits / 32);
        const conclude = writeWinner({
          input: reader(input),
          values: writer(values),
          indices: writer(indices),
          onEmpty,
        });
        foldArray(call, input, extent, {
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

/** The first of the least items, or the first NaN, and its flat index. */
export function argMin<D extends DType>(x: DeviceArray<D>, options: ArgExtremeOptions<D> = {}): Selection<D> {
  return argExtreme("argMin", false, x, options);
}

/** The first of the greatest items, or the first NaN, and its flat index. */
export function argMax<D extends DType>(x: DeviceArray<D>, options: ArgExtremeOptions<D> = {}): Selection<D> {
  return argExtreme("argMax", true, x, options);
}
