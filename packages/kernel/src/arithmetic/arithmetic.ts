// Which operations each type has, and where they are lowered to the IR's words.
import { bool, type ScalarType } from "@upsweep/core";
import type { Bool, U32, Value } from "../value.ts";
import { apply, selectValue } from "./bits.ts";
import { float } from "./float.ts";
import { integer32 } from "./integer32.ts";
import { integer64 } from "./integer64.ts";

export type UnaryName = "not" | "neg" | "abs" | "exp" | "log" | "sqrt" | "floor";
export type BinaryName = "add" | "sub" | "mul" | "div" | "rem" | "and" | "or" | "xor";

/** The operations of a family of types. Operands have one type; what is left out is a `dtype` error. */
export type Arithmetic = Partial<
  Record<UnaryName, (a: Value) => Value> &
    Record<BinaryName, (a: Value, b: Value) => Value> &
    Record<"shl" | "shr", (a: Value, count: U32) => Value> &
    // Only integers have these; every other comparison is made of them.
    Record<"eq" | "lt" | "le", (a: Value, b: Value) => Bool>
>;

const logic: Arithmetic = {
  and: (a, b) => apply(bool, "both", a, b),
  or: (a, b) => apply(bool, "either", a, b),
  xor: (a, b) => selectValue(a.cast(bool), b.not(), b),
  not: (a) => apply(bool, "not", a),
};

export function arithmeticOf({ kind, bytes }: ScalarType): Arithmetic {
  if (kind === "bool") return logic;
  if (kind === "float") return float;
  return bytes === 8 ? integer64 : integer32;
}
