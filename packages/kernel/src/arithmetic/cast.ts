// Conversions between scalar types. The device converts only where the result is exact, since WGSL leaves
// rounding open.
import { bf16, bool, f32, f64, i32, integerRange, u32, u64, type ScalarType } from "@upsweep/core";
import { compute, currentTrace } from "../trace.ts";
import { constant, Value, word, type U32 } from "../value.ts";
import { apply, fromBits, isSigned, magnitudeOf, selectValue, toBits, topWord } from "./bits.ts";
import { fromNative } from "./float64.ts";
import { classOf, formatOf } from "./format.ts";
import { normalize, pack, resize, spareBits, unpack } from "./unpacked.ts";

export function cast(value: Value, to: ScalarType): Value {
  const from = value.dtype;
  if (from === to) return value;
  if (from.kind === "bool") return selectValue(new Value(bool, value.operands), constant(to, 1), constant(to, 0));
  if (to.kind === "bool") return (from.kind === "float" ? classOf(value) : value).ne(0);
  if (from.kind === "float") return to.kind === "float" ? floatFromFloat(value, to) : integerFromFloat(value, to);
  return to.kind === "float" ? floatFromInteger(value, to) : integerFromInteger(value, to);
}

function integerFromInteger(value: Value, to: ScalarType): Value {
  const low = new Value(u32, [value.operand]);
  if (to.bytes < 8) return fromBits(to, [low]);
  if (value.dtype.bytes === 8) return fromBits(to, toBits(value));
  return fromBits(to, [low, isSigned(value) ? apply(u32, "shrSigned", low, 31) : word(0)]);
}

/** The sign of a float or a signed integer, where `to` keeps its own. */
function signFor(value: Value, to: ScalarType): U32 {
  if (value.dtype.kind === "unsigned") return word(0);
  const top = topWord(value).shl(Math.max(32 - 8 * value.dtype.bytes, 0));
  return top.and(0x80000000).shr(to.bytes === 2 ? 16 : 0);
}

function floatFromInteger(value: Value, to: ScalarType): Value {
  if (to === f32 && value.dtype.bytes < 4) return apply(f32, "f32FromI32", value);
  const significand = magnitudeOf(value);
  const exponent = constant(i32, 8 * significand.dtype.bytes - 1);
  return pack(to, normalize({ significand, exponent }), { sign: signFor(value, to) }, true);
}

function integerFromFloat(value: Value, to: ScalarType): Value {
  if (value.dtype.bytes === 2) return integerFromFloat(value.cast(f32), to);
  const whole = value.dtype === f32 && to.bytes < 8 ? wholeWord(value) : wholePair(value);
  const negative = topWord(value).cast(i32).lt(0);
  const [least, greatest] = integerRange(to);
  const limit = selectValue(negative, constant(whole.dtype, -least), constant(whole.dtype, greatest));
  const magnitude = whole.min(limit).cast(to);
  const signed = least === 0n ? magnitude : selectValue(negative, magnitude.neg(), magnitude);
  return selectValue(value.isNaN(), constant(to, 0), signed);
}

/** An f32's magnitude, truncated and saturated to a u32. */
function wholeWord(value: Value): Value {
  const magnitude = topWord(value.abs());
  const twoToThe32 = 0x4f800000;
  return selectValue(magnitude.lt(twoToThe32), apply(u32, "u32FromF32", magnitude), word(0xffffffff));
}

/** A float's magnitude, truncated and saturated to a u64. */
function wholePair(value: Value): Value {
  const { significand, exponent } = unpack(value);
  const zero = constant<ScalarType["name"]>(u64, 0);
  const whole = selectValue(exponent.lt(0), zero, resize(significand, u64).shr(word(63).sub(exponent.cast(u32))));
  return selectValue(exponent.gt(63), zero.not(), whole);
}

function floatFromFloat(value: Value, to: ScalarType): Value {
  const from = value.dtype;
  if (from.bytes === 2 && to === f32) return fromBits(f32, [from === bf16 ? topWord(value).shl(16) : widenF16(value)]);
  if (from === f32 && to === f64 && currentTrace().capabilities.float64) {
    return fromNative(compute("f64FromF32", value.operand));
  }
  const { bias, infinity } = formatOf(from);
  const growth = formatOf(to).bias - bias;
  // Subnormals stay subnormal unless the range grows.
  const unpacked = growth > 0 ? normalize(unpack(value)) : unpack(value);
  const kind = classOf(value);
  const invalid = kind.gt(infinity);
  const rounded = pack(to, unpacked, { sign: signFor(value, to), nonFinite: kind.ge(infinity), invalid }, growth >= 0);
  if (to !== f64) return rounded;
  // A NaN keeps its payload, as it does where the device converts.
  const payload = resize(unpacked.significand, to).shr(spareBits(to));
  const bits = rounded.bitcast(payload.dtype);
  return selectValue(invalid, bits.or(payload), bits).bitcast(to);
}

function widenF16(value: Value): U32 {
  const magnitude = topWord(value.abs());
  const rebias = selectValue(magnitude.ge(0x7c00), word((255 - 31) << 23), word((127 - 15) << 23));
  // No operand or result of this product is a subnormal f32, so it is exact.
  const subnormal = apply(f32, "f32FromU32", magnitude).mul(2 ** -24);
  return selectValue(magnitude.lt(0x400), topWord(subnormal), magnitude.shl(13).add(rebias)).or(signFor(value, f32));
}
