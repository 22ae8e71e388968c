import {
  and,
  itemParameter,
  max,
  min,
  or,
  reader,
  resolveReduction,
  sum,
  xor,
  zeroItem,
  type Accumulation,
  type Accumulator,
  type Combine,
  type CustomOperator,
  type Extent,
  type Formula,
  type Reduction,
  type StockOperator,
} from "@upsweep/collective";
import { checkOptions, runCall, u32, UpsweepError, type Call, type DeviceArray, type DType } from "@upsweep/core";
import { defineParameter, parameter } from "@upsweep/kernel";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { staged } from "../engine/staging.ts";
import type { IntegerArray } from "../engine/whole-number.ts";
import { PASS_BUFFERS } from "../sort/passes.ts";
import { hasAtomics, type AtomicMethod } from "./atomics.ts";
import { scatterCombined, scatterLast, type Scattering } from "./collisions.ts";
import { combining, depositAll, storing, updating } from "./deposit.ts";
import { fillWith } from "./generate.ts";
import { locator, locatorBuffers, NOWHERE, type Locate } from "./places.ts";
import { lazyArray, recipeOf } from "./recipe.ts";

/** `A` is the result's type. */
export interface ScatterOptions<A extends DType> {
  /**
   * The array to change; places that no index names keep their items. By default a new one of the input's shape,
   * which starts as zeros, or as the identity of `op`.
   */
  readonly out?: DeviceArray<A> | undefined;
  /**
   * The axis that the indices count along, by default the last. `out` has their extents on the other axes.
   * An `out` with one axis serves indices of any shape.
   */
  readonly axis?: number | undefined;
  /** A promise that no two indices name one place, which is faster. Where two do, that place may hold anything. */
  readonly unique?: boolean | undefined;
}

/** The operators whose result on integers is the same in any order. */
const ATOMIC_METHODS: readonly (readonly [StockOperator, AtomicMethod])[] = [
  [sum, "add"],
  [min, "min"],
  [max, "max"],
  [and, "and"],
  [or, "or"],
  [xor, "xor"],
];

const placesFormula = defineParameter(
  (_, { locate }: { locate: Locate }): Formula =>
    (indices, first) =>
      locate(indices, first, NOWHERE).map((place) => [place]),
);

/**
 * Puts each item at its index in `out`, with the result of a serial loop: the last item for a place wins, or `op`
 * combines what is there with each in turn. An index out of range rejects the read.
 */
export function scatter<D extends DType>(
  x: DeviceArray<D>,
  indices: IntegerArray,
  options?: ScatterOptions<D> & { readonly op?: undefined },
): DeviceArray<D>;
export function scatter<D extends DType, How extends Accumulation, A extends DType = Accumulator<D, How>>(
  x: DeviceArray<D>,
  indices: IntegerArray,
  options: ScatterOptions<A> & { readonly op: StockOperator<How> },
): DeviceArray<A>;
export function scatter<D extends DType, A extends DType = D>(
  x: DeviceArray<D>,
  indices: IntegerArray,
  options: ScatterOptions<A> & { readonly op: Combine<NoInfer<A>> | CustomOperator<NoInfer<A>> },
): DeviceArray<A>;
export function scatter(
  x: DeviceArray,
  indices: IntegerArray,
  options: ScatterOptions<DType> & { readonly op?: unknown } = {},
): DeviceArray {
  checkOptions("scatter", options, { out: "object", op: "any", axis: "any", unique: "boolean" });
  return runCall("scatter", { x, indices }, (call) => {
    const { out, op, axis, unique = false } = options;
    if (out !== undefined) call.check("out", out);
    const reduction = op === undefined ? undefined : resolveReduction(call, op, x.dtype, { dtype: out?.dtype });
    const extent = commonExtent(call, { x, indices });
    const dtype = reduction?.dtype ?? x.dtype;
    const result =
      out === undefined
        ? blankResult(call, extent, x, reduction)
        : destination(call, "out", out, dtype, out.shape, commonExtent(call, { out }).deviceCount);
    const locate = locator(call, "out", result, indices, axis);
    const recipe = recipeOf(placesFormula({ locate }), { bufferCount: locatorBuffers(result), cost: 12 });
    const otherBuffers = Math.max(PASS_BUFFERS + 2, recipe.bufferCount + 1 + (reduction?.bufferCount ?? 0));
    const staging = { inputs: { x, indices }, extent, outputs: { result }, otherBuffers, updates: true };
    staged(call, staging, (from, to) => {
      const places = lazyArray(call, { dtype: u32, shape: [extent.length], column: from.indices, recipe });
      const method = ATOMIC_METHODS.find(([stock]) => stock === op)?.[1];
      deliver(call, { extent, items: from.x, places, target: to.result }, reduction, unique, method);
    });
    return result;
  });
}

function blankResult(call: Call, extent: Extent, x: DeviceArray, reduction: Reduction | undefined): DeviceArray {
  if (reduction !== undefined && reduction.identity === undefined) {
    throw new UpsweepError(
      "argument",
      "scatter: the option op has no identity to start from. Pass { out }, or { combine, identity } as the operator.",
    );
  }
  const result = call.result(reduction?.dtype ?? x.dtype, x.shape, extent.deviceCount);
  const blank =
    reduction === undefined
      ? parameter(() => () => zeroItem(x.dtype))
      : itemParameter(call, "the identity", reduction.dtype, reduction.identity);
  fillWith(call, result, blank, 0);
  return result;
}

function deliver(
  call: Call,
  job: Scattering,
  reduction: Reduction | undefined,
  unique: boolean,
  method: AtomicMethod | undefined,
): void {
  const { extent, items, places, target } = job;
  if (extent.length === 0) return call.writes(target);
  const inOrder = call.capabilities.processor === "cpu";
  if (inOrder || unique || target.length === 0) {
    const deposit = reduction === undefined ? storing(target) : combining(target, reduction);
    depositAll(call, extent, reader(places), reader(items), deposit);
  } else if (reduction === undefined) scatterLast(call, job);
  else if (method === undefined || !hasAtomics(target)) scatterCombined(call, job, reduction);
  else depositAll(call, extent, reader(places), reader(items), updating(target, reduction, method));
}
