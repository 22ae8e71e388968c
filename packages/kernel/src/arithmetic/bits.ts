// Values as raw words, and the operations of the IR on words.
import { bool, itemAt, u16, u32, u64, u8, type ScalarName, type ScalarType } from "@upsweep/core";
import { isConstant, type Operation } from "@upsweep/ir";
import { constantOperand } from "../fold.ts";
import { compute, currentTrace } from "../trace.ts";
import { Value, word, type Bool, type Index, type U32 } from "../value.ts";

/** Records an operation on the registers of values of up to 32 bits. Numbers are u32 constants. */
export function apply<Name extends ScalarName>(
  dtype: ScalarType<Name>,
  operation: Operation,
  ...args: (Value | number)[]
): Value<Name> {
  const operands = args.map((arg) => (typeof arg === "number" ? constantOperand(arg) : arg.operand));
  return new Value(dtype, [compute(operation, ...operands)]);
}

/** The unsigned type that takes this many bytes. */
export function unsignedOfSize(bytes: ScalarType["bytes"]): ScalarType {
  return { 1: u8, 2: u16, 4: u32, 8: u64 }[bytes];
}

/** The unsigned type of a type's registers. */
export function carrierOf({ bytes }: ScalarType): ScalarType {
  return bytes === 8 ? u64 : u32;
}

export function isSigned({ dtype }: Value): boolean {
  return dtype.kind === "signed";
}

/** A word's value, if it is known while tracing. */
export function knownWord({ operand }: U32): number | undefined {
  return isConstant(operand) ? operand.value : undefined;
}

/** The register that holds a number's most significant bits. */
export function topWord({ operands }: Value): U32 {
  return new Value(u32, operands.slice(-1));
}

/** A value's bits as the unsigned integer of its size. */
export function unsignedBits(value: Value): Value {
  return value.bitcast(unsignedOfSize(value.dtype.bytes));
}

/** An integer's absolute value as a u32 or a u64, which also hold that of the least integer. */
export function magnitudeOf(value: Value): Value {
  const bits = new Value(carrierOf(value.dtype), value.operands);
  return isSigned(value) ? selectValue(value.lt(0), bits.neg(), bits) : bits;
}

/** A value's bits as they lie in memory, low word first, with zeros above a narrow type. */
export function toBits(value: Value): U32[] {
  const { kind, bytes } = value.dtype;
  if (kind === "bool") return [apply(u32, "select", value, 1, 0)];
  if (kind === "signed" && bytes < 4) return [apply(u32, "and", value, 2 ** (8 * bytes) - 1)];
  return value.operands.map((operand) => new Value(u32, [operand]));
}

/** The value with these bits. Those above a narrow type are ignored. */
export function fromBits<Name extends ScalarName>(dtype: ScalarType<Name>, words: readonly U32[]): Value<Name> {
  if (dtype.bytes >= 4)
    return new Value(
      dtype,
      words.map(({ operand }) => operand),
    );
  const spare = 32 - 8 * dtype.bytes;
  const bits = itemAt(words, 0);
  if (dtype.kind === "signed") return apply(dtype, "shrSigned", apply(u32, "shl", bits, spare), spare);
  const low = apply(dtype, "and", bits, -1 >>> spare);
  return dtype.kind === "bool" ? apply(dtype, "ne", low, 0) : low;
}

/** `then` where the condition holds, else `otherwise`. Both have one type. */
export function selectValue<Name extends ScalarName>(
  condition: Bool,
  then: Value<Name>,
  otherwise: Value<Name>,
): Value<Name> {
  if (then.dtype === bool) {
    const other = apply(bool, "both", apply(bool, "not", condition), otherwise);
    return apply(then.dtype, "either", apply(bool, "both", condition, then), other);
  }
  currentTrace().use(condition.operand);
  const operands = then.operands.map((operand, index) => {
    const other = itemAt(otherwise.operands, index);
    const same = operand === other || (isConstant(operand) && isConstant(other) && operand.value === other.value);
    return same ? operand : compute("select", condition.operand, operand, other);
  });
  return new Value(then.dtype, operands);
}

/** The number of set bits. */
export function popcount(value: U32): U32 {
  return apply(u32, "popcount", value);
}

/** The number of zeros above the highest set bit; 32 for zero. */
export function leadingZeros(value: U32): U32 {
  return apply(u32, "leadingZeros", value);
}

/** The high word of the 64-bit product. */
export function mulHigh(a: U32, b: Index): U32 {
  return apply(u32, "mulHigh", a, word(b));
}
