// Where a result goes: a new array, or the caller's `out`.
import {
  describeValue,
  formatShape,
  sameDType,
  shapeLength,
  sameShape,
  UpsweepError,
  type Call,
  type DeviceArray,
  type DeviceCount,
  type DType,
  type Shape,
} from "@upsweep/core";

/** The array to write a result to and to return. `role` names the option in errors. */
export function destination<D extends DType>(
  call: Call,
  role: string,
  out: DeviceArray<D> | undefined,
  dtype: D,
  shape: Shape,
  count?: DeviceCount,
): DeviceArray<D> {
  if (out === undefined) return call.result(dtype, shape, count);
  call.check(role, out);
  out.checkWritable(call.name, role);
  if (!sameDType(out.dtype, dtype)) {
    throw new UpsweepError(
      "dtype",
      `${call.name}: ${role} is ${out.dtype.name}, but the result is ${dtype.name}. Pass an array of that type.`,
    );
  }
  if (!sameShape(out.shape, shape) && !(out.length === 1 && shapeLength(shape) === 1)) {
    throw new UpsweepError(
      "shape",
      `${call.name}: ${role} has the shape ${formatShape(out.shape)}, but the result has ${formatShape(shape)}. Slice or reshape it to fit.`,
    );
  }
  return call.view(out, count);
}

/** The option `out` of a primitive that returns several arrays. Any of them may be left out. */
export type Outs<Result> = { readonly [Name in keyof Result]?: Result[Name] | undefined };

/** Refuses an `out` that does not mirror a result with these fields. */
export function checkOuts(call: Call, out: object | undefined, fields: readonly string[]): void {
  const stray = Object.keys(out ?? {}).find((field) => !fields.includes(field));
  if (stray === undefined) return;
  const found = out !== undefined && "dtype" in out ? "is one array" : `has the field ${describeValue(stray)}`;
  throw new UpsweepError(
    "argument",
    `${call.name}: the option out ${found}, but must mirror the result: { ${fields.join(", ")} }.`,
  );
}
