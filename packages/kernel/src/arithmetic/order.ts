// Comparisons. Floats are compared as integers, since compilers may flush subnormals and assume there is no NaN.
import { bool, u32, u8, type ScalarType } from "@upsweep/core";
import { constant, type Bool, type Value } from "../value.ts";
import { arithmeticOf } from "./arithmetic.ts";
import { apply, selectValue, unsignedBits, unsignedOfSize } from "./bits.ts";
import { classOf, formatOf } from "./format.ts";

export type Relation = "eq" | "ne" | "lt" | "le" | "gt" | "ge";

const signBit = ({ bytes }: ScalarType): bigint => 1n << BigInt(8 * bytes - 1);

export function isNotANumber(value: Value): Bool {
  const { dtype } = value;
  if (dtype.kind !== "float") return constant(bool, false);
  return classOf(value).gt(formatOf(dtype).infinity);
}

/** Rises with a float that is not NaN, and is the same for both zeros. */
function numberRank(value: Value): Value {
  const sign = constant(unsignedOfSize(value.dtype.bytes), signBit(value.dtype));
  const bits = unsignedBits(value);
  return selectValue(bits.ge(sign), bits.neg(), bits.or(sign));
}

/**
 * An unsigned integer of the value's size that sorts as the value does. A signed integer has its sign bit
 * flipped. So has a positive float; a negative one has every bit flipped; -0 is +0 and NaN is all ones.
 */
export function orderKey(value: Value): Value {
  const { dtype } = value;
  const bits = unsignedBits(value);
  if (dtype.kind === "signed") return bits.xor(signBit(dtype));
  if (dtype.kind !== "float") return bits;
  const key = selectValue(bits.gt(signBit(dtype)), bits.not(), bits.or(signBit(dtype)));
  return selectValue(isNotANumber(value), constant(key.dtype, 2n * signBit(dtype) - 1n), key);
}

export function compare(relation: Relation, a: Value, b: Value): Bool {
  if (relation === "ne") return compare("eq", a, b).not();
  if (relation === "gt") return compare("lt", b, a);
  if (relation === "ge") return compare("le", b, a);
  const ofIntegers = arithmeticOf(a.dtype)[relation];
  if (ofIntegers !== undefined) return ofIntegers(a, b);
  if (a.dtype === bool) return compare(relation, a.bitcast(u8), b.bitcast(u8));
  return compare(relation, numberRank(a), numberRank(b)).and(isNotANumber(a).or(isNotANumber(b)).not());
}

/** Whether `later` replaces `earlier` as the least value, or the greatest: only if strictly better, or the first NaN. */
export function outranks(later: Value, earlier: Value, greatest: boolean): Bool {
  const relation = greatest ? "gt" : "lt";
  if (later.dtype.kind !== "float") return compare(relation, later, earlier);
  return compare(relation, numberRank(later), numberRank(earlier))
    .or(isNotANumber(later))
    .and(isNotANumber(earlier).not());
}

export function least(a: Value, b: Value, greatest: boolean): Value {
  if (a.dtype.kind === "unsigned" && a.dtype.bytes <= u32.bytes) return apply(a.dtype, greatest ? "max" : "min", a, b);
  return selectValue(outranks(b, a, greatest), b, a);
}
