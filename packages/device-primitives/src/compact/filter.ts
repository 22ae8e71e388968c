// Keeps the items, or the indices, that pass a test. Arrays of several axes count as flat.
import { checkOptions, DeviceArray, runCall, u32, type DType, type IndexArray } from "@upsweep/core";
import { destination } from "../engine/destination.ts";
import { commonExtent } from "../engine/extent.ts";
import { keep } from "./keep.ts";
import { byFlags, byPredicates, type Predicate } from "./marker.ts";

/** `Out` is the form of the result. */
export interface FilterOptions<Out> {
  /** Where to write the result: as long as the input, which it may be. Items past the count are left as they are. */
  readonly out?: Out | undefined;
}

/** `F` is the flags' type. */
export interface FlagOptions<F extends DType, Out> extends FilterOptions<Out> {
  /** Which flags count as set. By default those that are not zero. */
  readonly predicate?: Predicate<F> | undefined;
}

const FLAG_OPTIONS = { predicate: "function", out: "object" } as const;

/** The items that pass a predicate, or whose flags are set, in order. The count stays on the device. */
export function filter<D extends DType>(
  x: DeviceArray<D>,
  predicate: Predicate<D>,
  options?: FilterOptions<DeviceArray<D>>,
): DeviceArray<D>;
export function filter<D extends DType, F extends DType>(
  x: DeviceArray<D>,
  flags: DeviceArray<F>,
  options?: FlagOptions<F, DeviceArray<D>>,
): DeviceArray<D>;
export function filter(x: DeviceArray, test: unknown, options: FlagOptions<DType, DeviceArray> = {}): DeviceArray {
  const flags: DeviceArray | undefined = test instanceof DeviceArray ? test : undefined;
  checkOptions<object>("filter", options, flags === undefined ? { out: "object" } : FLAG_OPTIONS);
  const inputs: Record<string, DeviceArray> = flags === undefined ? { x } : { x, flags };
  return runCall("filter", inputs, (call) => {
    const marking =
      flags === undefined
        ? byPredicates(call, x.dtype, [test])
        : byFlags(call, "flags", flags.dtype, options.predicate);
    const extent = commonExtent(call, inputs);
    const count = call.count();
    const out = destination(call, "out", options.out, x.dtype, [x.length], count);
    const arrays =
      flags === undefined
        ? { marked: x, outputs: { marked: out } }
        : { marked: flags, other: x, outputs: { other: out } };
    keep(call, { extent, marking, count, ...arrays });
    return out;
  });
}

/** The indices of the items that are not zero, or that pass `predicate`, ascending. The count stays on the device. */
export function where<D extends DType>(x: DeviceArray<D>, options: FlagOptions<D, IndexArray> = {}): IndexArray {
  checkOptions("where", options, FLAG_OPTIONS);
  return runCall("where", { x }, (call) => {
    const marking = byFlags(call, "x", x.dtype, options.predicate);
    const extent = commonExtent(call, { x });
    const count = call.count();
    const indices = destination(call, "out", options.out, u32, [x.length], count);
    keep(call, { extent, marking, marked: x, outputs: { indices }, count });
    return indices;
  });
}
