import type { DeviceItemLike } from "@upsweep/collective";
import { checkOptions, DeviceArray, runCall, type DType } from "@upsweep/core";
import { mapping, type DTypeOf, type Mapped, type Mapper } from "./mapper.ts";
import { compute, lazyArray } from "./recipe.ts";

/** `R` is the result's type. */
export interface MapOptions<R extends DType> {
  /** The result's type: by default that of `out`, else that of what the callback returns. */
  readonly dtype?: R | undefined;
  /** Where to write the result. It may be the input. */
  readonly out?: DeviceArray<R> | undefined;
}

/** Options that say what the result's type is. */
export type Typed<R extends DType> = { readonly dtype: R } | { readonly out: DeviceArray<R> };

/** The type that the options ask for, if any. */
export function askedType({ dtype, out }: MapOptions<DType>): DType | undefined {
  return dtype ?? (out instanceof DeviceArray ? out.dtype : undefined);
}

/** What a function gives for each item and its flat index: a value, or an object of values for a record. */
export function map<D extends DType, R extends DType>(
  x: DeviceArray<D>,
  callback: Mapper<D, DeviceItemLike<NoInfer<R>>>,
  options: MapOptions<R> & Typed<R>,
): DeviceArray<R>;
export function map<D extends DType, Result extends Mapped>(
  x: DeviceArray<D>,
  callback: Mapper<D, Result>,
  options?: MapOptions<NoInfer<DTypeOf<Result>>>,
): DeviceArray<DTypeOf<Result>>;
export function map(x: DeviceArray, callback: unknown, options: MapOptions<DType> = {}): DeviceArray {
  checkOptions("map", options, { dtype: "any", out: "object" });
  return runCall("map", { x }, (call) => compute(call, mapping(call, x, callback, askedType(options)), options.out));
}

/**
 * Like `map`, but each primitive that reads the result computes its items. The callback runs once, here, which
 * fixes the numbers that it closes over. Uniforms and the contents of arrays are taken by each reading primitive.
 */
export function lazyMap<D extends DType, R extends DType>(
  x: DeviceArray<D>,
  callback: Mapper<D, DeviceItemLike<NoInfer<R>>>,
  options: { readonly dtype: R },
): DeviceArray<R>;
export function lazyMap<D extends DType, Result extends Mapped>(
  x: DeviceArray<D>,
  callback: Mapper<D, Result>,
): DeviceArray<DTypeOf<Result>>;
export function lazyMap(x: DeviceArray, callback: unknown, options: { readonly dtype?: DType } = {}): DeviceArray {
  checkOptions("lazy.map", options, { dtype: "any" });
  return runCall("lazy.map", { x }, (call) => lazyArray(call, mapping(call, x, callback, options.dtype)));
}
