import {
  lengthOf,
  mapScalars,
  pack,
  reader,
  readOne,
  unpack,
  type Combine,
  type Formula,
  type Reader,
} from "@upsweep/collective";
import { checkOptions, runCall, type DeviceArray, type DType } from "@upsweep/core";
import { argument, defineParameter, select, type Item, type U32 } from "@upsweep/kernel";
import { linesAlong } from "../engine/axis.ts";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { traceMapping } from "./mapper.ts";
import { computeInto, recipeOf } from "./recipe.ts";

/** `D` is the items' type. */
export interface AdjacentDifferenceOptions<D extends DType> {
  /** Puts each pair's result at its earlier item, so that the last item is copied instead of the first. */
  readonly reverse?: boolean | undefined;
  /** The axis along which items are neighbours, by default the last. */
  readonly axis?: number | undefined;
  /** Where to write the result. It may be the input. */
  readonly out?: DeviceArray<D> | undefined;
}

interface Neighbours {
  items: Reader;
  apply: (...args: readonly Item[]) => Item;
  /** The items in a line, and how far apart they are. */
  length: U32;
  inner: U32 | number;
  isOneLine: boolean;
  reverse: boolean;
}

const differences = defineParameter(
  (k, { items, apply, length, inner, isOneLine, reverse }: Neighbours): Formula =>
    (run, first) =>
      run.map((raw, item) => {
        const { dtype } = items;
        const index = first.add(item);
        const along = isOneLine ? index : index.div(inner).rem(length);
        const isEnd = along.eq(reverse ? length.sub(1) : 0);
        const held = inner === 1 ? run[reverse ? item + 1 : item - 1] : undefined;
        const neighbour = held ?? readOne(items, select(isEnd, index, reverse ? index.add(inner) : index.sub(inner)));
        const [earlier, later] = reverse ? [raw, neighbour] : [neighbour, raw];
        return k.choose(
          isEnd,
          () => raw,
          () => pack(dtype, apply(unpack(dtype, earlier), unpack(dtype, later))),
        );
      }),
);

/**
 * `op(earlier, later)` of each item and the one before it; by default the later minus the earlier, field by field.
 * The first item is copied, so `scan` undoes the default.
 */
export function adjacentDifference<D extends DType>(
  x: DeviceArray<D>,
  op?: Combine<NoInfer<D>>,
  options?: AdjacentDifferenceOptions<D>,
): DeviceArray<D>;
export function adjacentDifference(
  x: DeviceArray,
  op?: unknown,
  options: AdjacentDifferenceOptions<DType> = {},
): DeviceArray {
  checkOptions("adjacentDifference", options, { reverse: "boolean", axis: "any", out: "object" });
  return runCall("adjacentDifference", { x }, (call) => {
    const { dtype, shape } = x;
    const { length, inner } = linesAlong(call, shape, options.axis);
    const subtract = (earlier: Item, later: Item): Item => mapScalars(dtype, [earlier, later], (_, a, b) => b.sub(a));
    const { traced } = traceMapping(call, "the operator", op ?? subtract, [dtype, dtype], dtype);
    const extent = commonExtent(call, { x });
    const out = destination(call, "out", options.out, dtype, shape, extent.deviceCount);
    staged(call, { inputs: { x }, extent, outputs: { out }, otherBuffers: traced.bufferCount + 1 }, (from, to) => {
      const formula = differences({
        items: reader(from.x),
        apply: traced,
        length: lengthOf({ length, deviceCount: extent.deviceCount }),
        inner: inner === 1 ? 1 : argument(inner),
        isOneLine: length === x.length,
        reverse: options.reverse === true,
      });
      const recipe = recipeOf(formula, { bufferCount: traced.bufferCount, cost: traced.size + 8 });
      computeInto(call, extent, { dtype, shape, column: from.x, recipe }, to.out);
    });
    return out;
  });
}
