// Arrays that are made from no other: one value, or evenly spaced ones.
import { itemParameter, pack, type Formula } from "@upsweep/collective";
import {
  Call,
  checkDType,
  checkOptions,
  checkShape,
  describeValue,
  Device,
  DeviceArray,
  f32,
  runCall,
  u32,
  UpsweepError,
  type DType,
  type HostInput,
  type ScalarType,
  type Shape,
} from "@upsweep/core";
import { defineParameter, toValue, type Item, type Parameter } from "@upsweep/kernel";
import { commonExtent } from "../engine/extent.ts";
import { oneItem } from "../engine/one-item.ts";
import { askedType, type MapOptions } from "./map.ts";
import { typeParameter } from "./mapper.ts";
import { compute, computeInto, lazyArray, recipeOf, type Computation } from "./recipe.ts";

const repeated = defineParameter(
  (_, { item, dtype }: { item: Item; dtype: DType }): Formula =>
    (column) =>
      column.map(() => pack(dtype, item)),
);

/** Sets every valid item of an array. `bufferCount` is how many buffers `item` binds. */
export function fillWith(call: Call, target: DeviceArray, item: Parameter<Item>, bufferCount: number): void {
  const { dtype, shape } = target;
  const recipe = recipeOf(repeated({ item, dtype: typeParameter(dtype) }), { bufferCount });
  computeInto(call, commonExtent(call, { target }), { dtype, shape, column: undefined, recipe }, target);
}

/** Sets every valid item of `out` to a host value, or to the item of a one-item array, and returns `out`. */
export function fill<D extends DType>(
  out: DeviceArray<D>,
  value: HostInput<NoInfer<D>> | DeviceArray<NoInfer<D>>,
): DeviceArray<D> {
  return runCall("fill", { out }, (call) => {
    out.checkWritable("fill", "out");
    const { item, bufferCount } = oneItem(call, "the value", out.dtype, value);
    fillWith(call, out, item, bufferCount);
    return out;
  });
}

/** `R` is the result's type, by default u32. Integers wrap. */
export interface IotaOptions<R extends ScalarType> extends MapOptions<R> {
  /** The first item, by default 0. */
  readonly start?: number | bigint | undefined;
  /** What each item adds to the one before it, by default 1. */
  readonly step?: number | bigint | undefined;
}

interface Steps {
  start: Item;
  step: Item;
  /** The type of the arithmetic, and that of the result. */
  wide: ScalarType;
  dtype: ScalarType;
}

const stepped = defineParameter((_, { start, step, wide, dtype }: Steps): Formula => {
  const [origin, stride] = [toValue(wide, start, "The start"), toValue(wide, step, "The step")];
  return (column, first) =>
    column.map((_raw, item) => pack(dtype, first.add(item).cast(wide).mul(stride).add(origin).cast(dtype)));
});

function counting(call: Call, shape: Shape | number, options: IotaOptions<ScalarType>): Computation {
  const dtype = askedType(options) ?? u32;
  checkDType(dtype, `${call.name}: the option dtype`);
  if (dtype.kind === "record" || dtype.kind === "bool") {
    throw new UpsweepError("dtype", `${call.name}: ${dtype.name} is not a number type. Pass one as the option dtype.`);
  }
  // A 16-bit float cannot hold the index.
  const wide = dtype.kind === "float" && dtype.bytes === 2 ? f32 : dtype;
  const start = itemParameter(call, "the option start", wide, options.start ?? 0);
  const step = itemParameter(call, "the option step", wide, options.step ?? 1);
  const recipe = recipeOf(stepped({ start, step, wide, dtype }), {
    captured: [...call.arraysRead],
    cost: dtype.bytes === 8 || wide !== dtype ? 100 : 4,
  });
  return { dtype, shape: checkShape(typeof shape === "number" ? [shape] : shape), column: undefined, recipe };
}

function callOn(name: string, device: unknown): Call {
  if (device instanceof Device) return new Call(name, device);
  throw new UpsweepError("argument", `${name}: the first argument must be a device, not ${describeValue(device)}.`);
}

const IOTA_OPTIONS = { dtype: "any", start: "any", step: "any" } as const;

/** 0, 1, 2 and so on, or `start + index * step`, in row-major order. */
export function iota<R extends ScalarType = ScalarType<"u32">>(
  device: Device,
  shape: Shape | number,
  options?: IotaOptions<R>,
): DeviceArray<R>;
export function iota(device: Device, shape: Shape | number, options: IotaOptions<ScalarType> = {}): DeviceArray {
  checkOptions("iota", options, { ...IOTA_OPTIONS, out: "object" });
  return callOn("iota", device).complete((call) => compute(call, counting(call, shape, options), options.out));
}

/** Like `iota`, but takes no memory. */
export function lazyIota<R extends ScalarType = ScalarType<"u32">>(
  device: Device,
  shape: Shape | number,
  options?: Omit<IotaOptions<R>, "out">,
): DeviceArray<R>;
export function lazyIota(
  device: Device,
  shape: Shape | number,
  options: Omit<IotaOptions<ScalarType>, "out"> = {},
): DeviceArray {
  checkOptions("lazy.iota", options, IOTA_OPTIONS);
  return callOn("lazy.iota", device).complete((call) => lazyArray(call, counting(call, shape, options)));
}
