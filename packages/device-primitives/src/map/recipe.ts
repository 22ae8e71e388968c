// Elementwise work is described once, as a recipe. A lazy array keeps it; an eager function runs it at once.
import type { Extent, Formula } from "@upsweep/collective";
import { DeviceArray, regionsOverlap, runCall, type Call, type DType, type Recipe, type Shape } from "@upsweep/core";
import type { Parameter } from "@upsweep/kernel";
import { bindable } from "../engine/columns.ts";
import { copy } from "../engine/copy.ts";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import { fitTiling } from "../engine/tiling.ts";
import { streamTuning } from "../tuning/stream.ts";

/** Items that are computed one by one, each from its index and the item of `column` there. */
export interface Computation {
  readonly dtype: DType;
  readonly shape: Shape;
  readonly column: DeviceArray | undefined;
  readonly recipe: Recipe;
}

/** By default a recipe is cheap and captures nothing. */
export function recipeOf(formula: Parameter<Formula>, more: Partial<Omit<Recipe, "formula">> = {}): Recipe {
  return { formula, captured: [], bufferCount: 0, cost: 1, evaluate: (array) => stored("read", array), ...more };
}

/** An array that computes its items whenever they are read. */
export function lazyArray(call: Call, { dtype, shape, column, recipe }: Computation): DeviceArray {
  const source = { kind: "lazy", columns: column === undefined ? [] : [column], offset: 0, recipe } as const;
  return new DeviceArray(call.device, dtype, shape, source, column?.deviceCount);
}

/** Computes the items into a new array, or into the caller's `out`. */
export function compute(call: Call, computation: Computation, out: DeviceArray | undefined): DeviceArray {
  const extent = commonExtent(call, { x: lazyArray(call, computation) });
  const result = destination(call, "out", out, computation.dtype, computation.shape, extent.deviceCount);
  computeInto(call, extent, computation, result);
  return result;
}

/** Computes an extent of the items into an array that is known to fit. */
export function computeInto(call: Call, extent: Extent, computation: Computation, target: DeviceArray): void {
  const { column, recipe } = computation;
  for (const array of recipe.captured) call.reads(array);
  const readsFirst = column !== undefined && worksInPlace(call, lazyArray(call, computation), column, target);
  const staging = { inputs: { column }, extent, outputs: { target }, otherBuffers: recipe.bufferCount + 1, readsFirst };
  staged(call, staging, (from, to) =>
    copy(call, extent, bindable(call, extent, lazyArray(call, { ...computation, column: from.column })), to.target),
  );
}

/** Whether each thread would overwrite only words that it alone has read. */
function worksInPlace(call: Call, computed: DeviceArray, column: DeviceArray, target: DeviceArray): boolean {
  const read = column.regions();
  return target.regions().every((region) => {
    const met = read.filter((other) => regionsOverlap(region, other));
    if (met.length === 0) return true;
    const { run } = fitTiling(call, streamTuning(call, "copy"), [computed, target]);
    const ownsWords = ((run * (region.end - region.begin)) / target.length) % 4 === 0;
    return ownsWords && met.every(({ begin, end }) => begin === region.begin && end === region.end);
  });
}

/** The items of `x` in memory, as the whole of a call. */
export function stored(name: string, x: DeviceArray, out?: DeviceArray): DeviceArray {
  return runCall(name, { x }, (call) => {
    const extent = commonExtent(call, { x });
    const result = destination(call, "out", out, x.dtype, x.shape, extent.deviceCount);
    staged(call, { inputs: { x }, extent, outputs: { result }, otherBuffers: 1 }, (from, to) =>
      copy(call, extent, from.x, to.result),
    );
    return result;
  });
}
