// Conversions between scalar types.
import { f32, u32, UpsweepError, type ScalarType } from "@upsweep/core";
import { Value } from "../value.ts";
import { apply, fromBits, toBits } from "./bits.ts";

export function cast(value: Value, to: ScalarType): Value {
  const from = value.dtype;
  if (from === to) return value;
  if (to.kind === "bool") return value.ne(0);
  if (from.kind === "bool")
    return cast(
      new Value(
        u32,
        toBits(value).map(({ operand }) => operand),
      ),
      to,
    );
  if (from.kind !== "float" && from.bytes <= 4) {
    if (to === f32) return apply(f32, from.kind === "signed" ? "f32FromI32" : "f32FromU32", value);
    if (to.kind !== "float" && to.bytes <= 4) return fromBits(to, [new Value(u32, value.operands)]);
  }
  throw new UpsweepError("unsupported", `There is no cast from ${from.name} to ${to.name}.`);
}
