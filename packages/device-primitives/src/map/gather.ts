import { pack, reader, readOne, zeroItem, type Formula, type Reader } from "@upsweep/collective";
import { checkOptions, recipesOf, runCall, type Call, type DeviceArray, type DType, type Recipe } from "@upsweep/core";
import { defineParameter, type Parameter } from "@upsweep/kernel";
import { packColumns } from "../engine/columns.ts";
import type { IntegerArray } from "../engine/whole-number.ts";
import { locator, locatorBuffers, type Locate } from "./places.ts";
import { compute, lazyArray, recipeOf, type Computation } from "./recipe.ts";

/** `D` is the items' type. */
export interface GatherOptions<D extends DType> {
  /**
   * The axis that the indices count along, by default the last. They have the extents of `x` on the other axes.
   * An `x` with one axis serves indices of any shape.
   */
  readonly axis?: number | undefined;
  /** Where to write the result. */
  readonly out?: DeviceArray<D> | undefined;
}

/** A bad index reads the first item, so that no load waits behind a branch. */
const gatherFormula = defineParameter(
  (_, { items, locate, isEmpty }: { items: Reader; locate: Locate; isEmpty: boolean }): Formula =>
    (indices, first) =>
      locate(indices, first, 0).map((place) =>
        isEmpty ? pack(items.dtype, zeroItem(items.dtype)) : readOne(items, place),
      ),
);

function gatherRecipe(x: DeviceArray, items: DeviceArray, locate: Parameter<Locate>): Recipe {
  return recipeOf(gatherFormula({ items: reader(items), locate, isEmpty: x.length === 0 }), {
    captured: [x],
    bufferCount: items.bufferCount + locatorBuffers(x),
    cost: recipesOf(items).reduce((total, { cost }) => total + cost, 12),
    packed: (call) => gatherRecipe(x, packColumns(call, x, x), locate),
  });
}

function gathering(call: Call, x: DeviceArray, indices: IntegerArray, axis: unknown): Computation {
  const recipe = gatherRecipe(x, x, locator(call, "x", x, indices, axis));
  return { dtype: x.dtype, shape: indices.shape, column: indices, recipe };
}

/** The item of `x` at each index, in the shape of the indices. An index out of range rejects the read. */
export function gather<D extends DType>(
  x: DeviceArray<D>,
  indices: IntegerArray,
  options?: GatherOptions<D>,
): DeviceArray<D>;
export function gather(x: DeviceArray, indices: IntegerArray, options: GatherOptions<DType> = {}): DeviceArray {
  checkOptions("gather", options, { axis: "any", out: "object" });
  return runCall("gather", { x, indices }, (call) =>
    compute(call, gathering(call, x, indices, options.axis), options.out),
  );
}

/** Like `gather`, but each primitive that reads the result fetches its items, and checks the indices that it reads. */
export function lazyGather<D extends DType>(
  x: DeviceArray<D>,
  indices: IntegerArray,
  options?: Omit<GatherOptions<D>, "out">,
): DeviceArray<D>;
export function lazyGather(
  x: DeviceArray,
  indices: IntegerArray,
  options: Omit<GatherOptions<DType>, "out"> = {},
): DeviceArray {
  checkOptions("lazy.gather", options, { axis: "any" });
  return runCall("lazy.gather", { x, indices }, (call) => lazyArray(call, gathering(call, x, indices, options.axis)));
}
