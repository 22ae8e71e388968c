import { join, some } from "@upsweep/block-primitives";
import {
  itemParameter,
  pack,
  resolveReduction,
  sum,
  writeOne,
  writer,
  type Accumulation,
  type Accumulator,
  type Combine,
  type CustomOperator,
  type StockOperator,
  type Writer,
} from "@upsweep/collective";
import { checkOptions, runCall, type DeviceArray, type DType } from "@upsweep/core";
import { defineParameter, select, type Item, type Raise } from "@upsweep/kernel";
import { destination } from "../engine/destination.ts";
import { staged } from "../engine/staging.ts";
import type { Conclude } from "./fold.ts";
import { resolveGroups } from "./groups.ts";
import { initialOf, REDUCE_OPTIONS, type ReduceOptions } from "./options.ts";

interface Ending {
  output: Writer;
  initial: Item | undefined;
  identity: Item | undefined;
  onEmpty: Raise | undefined;
}

const writeTotal = defineParameter(
  (k, { output, initial, identity, onEmpty }: Ending): Conclude =>
    (total, reducer, { index }) => {
      const { present, value } =
        initial === undefined
          ? total
          : join(reducer, some(initial), { ...total, value: select(total.present, total.value, initial) });
      k.if(present.not(), () => onEmpty?.(index, 0));
      writeOne(output, index, pack(output.dtype, identity === undefined ? value : select(present, value, identity)));
    },
);

/** All items combined into one, or those of each line or segment: their sum, unless another operator is given. */
export function reduce<D extends DType, How extends Accumulation = "widened", A extends DType = Accumulator<D, How>>(
  x: DeviceArray<D>,
  operator?: StockOperator<How>,
  options?: ReduceOptions<A>,
): DeviceArray<A>;
export function reduce<D extends DType, A extends DType = D>(
  x: DeviceArray<D>,
  operator: Combine<NoInfer<A>> | CustomOperator<NoInfer<A>>,
  options?: ReduceOptions<A>,
): DeviceArray<A>;
export function reduce(x: DeviceArray, operator: unknown = sum, options: ReduceOptions<DType> = {}): DeviceArray {
  checkOptions("reduce", options, REDUCE_OPTIONS);
  return runCall("reduce", { x }, (call) => {
    const reduction = resolveReduction(call, operator, x.dtype, options);
    const initial = initialOf(call, reduction, options.initial);
    const groups = resolveGroups(call, x, options);
    const { extent } = groups;
    const identity =
      reduction.identity === undefined
        ? undefined
        : itemParameter(call, "the identity", reduction.dtype, reduction.identity);
    const onEmpty = (initial.item ?? identity) === undefined ? groups.refuseEmpty("Pass { initial }.") : undefined;
    const out = destination(call, "out", options.out, reduction.dtype, groups.shape, groups.count);
    const otherBuffers = groups.bufferCount + reduction.bufferCount + initial.bufferCount + 1;
    staged(call, { inputs: { input: x }, extent, outputs: { output: out }, otherBuffers }, ({ input }, { output }) => {
      groups.fold(input, {
        ...reduction,
        conclude: writeTotal({ output: writer(output), initial: initial.item, identity, onEmpty }),
      });
    });
    return out;
  });
}
