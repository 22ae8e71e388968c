// A typed scalar on the device. Its methods record operations; `arithmetic/` says which, for each type.
import {
  bool,
  describeValue,
  encodeWords,
  itemAt,
  u32,
  UpsweepError,
  type ScalarName,
  type ScalarType,
} from "@upsweep/core";
import type { Operand } from "@upsweep/ir";
import { arithmeticOf, type BinaryName, type UnaryName } from "./arithmetic/arithmetic.ts";
import { fromBits, toBits, unsignedOfSize } from "./arithmetic/bits.ts";
import { cast } from "./arithmetic/cast.ts";
import { compare, isNotANumber, least, orderKey, type Relation } from "./arithmetic/order.ts";
import { constantOperand } from "./fold.ts";
import { currentTrace } from "./trace.ts";
import { Uniform } from "./uniform.ts";

/** An unsigned 32-bit integer on the device: the type of indices and counts. */
export type U32 = Value<"u32">;
/** A condition on the device. */
export type Bool = Value<"bool">;

/** A device value, or a JavaScript value or uniform that takes on its type. */
export type Like<Name extends ScalarName> = Value<Name> | Uniform | (Name extends "bool" ? boolean : number | bigint);

/** An unsigned 32-bit value or a number. */
export type Index = U32 | number;

/** An immutable scalar on the device. Both operands of a method have one type; integers wrap. */
export class Value<Name extends ScalarName = ScalarName> {
  /** The value's type. */
  readonly dtype: ScalarType<Name>;
  /** One register, or two for 64 bits, low first. Narrow integers are extended as their sign says; narrow floats with zeros. */
  readonly operands: readonly Operand[];

  constructor(dtype: ScalarType<Name>, operands: readonly Operand[]) {
    this.dtype = dtype;
    this.operands = operands;
  }

  /** The only register of a value of up to 32 bits. */
  get operand(): Operand {
    return itemAt(this.operands, 0);
  }

  /** The sum. */
  add(other: Like<Name>): Value<Name> {
    return this.#binary("add", other);
  }
  /** This value minus the other. */
  sub(other: Like<Name>): Value<Name> {
    return this.#binary("sub", other);
  }
  /** The product. */
  mul(other: Like<Name>): Value<Name> {
    return this.#binary("mul", other);
  }
  /** Integers truncate, and an integer divided by zero is itself. */
  div(other: Like<Name>): Value<Name> {
    return this.#binary("div", other);
  }
  /** Has the sign of this value, as `%` does. An integer's remainder by zero is 0. */
  rem(other: Like<Name>): Value<Name> {
    return this.#binary("rem", other);
  }
  /** Bitwise and for integers, logical and for `bool`. Use it in place of `&&`. */
  and(other: Like<Name>): Value<Name> {
    return this.#binary("and", other);
  }
  /** Bitwise or for integers, logical or for `bool`. Use it in place of `||`. */
  or(other: Like<Name>): Value<Name> {
    return this.#binary("or", other);
  }
  /** Bitwise exclusive or for integers; for `bool`, whether the two differ. */
  xor(other: Like<Name>): Value<Name> {
    return this.#binary("xor", other);
  }
  /** Every bit of an integer flipped, or the opposite of a `bool`. Use it in place of `!`. */
  not(): Value<Name> {
    return this.#unary("not");
  }
  /** The value with the opposite sign. */
  neg(): Value<Name> {
    return this.#unary("neg");
  }
  /** The magnitude. */
  abs(): Value<Name> {
    return this.#unary("abs");
  }
  /** e to the power of a float. For f64 it needs the `float64` capability. */
  exp(): Value<Name> {
    return this.#unary("exp");
  }
  /** The natural logarithm of a float. For f64 it needs the `float64` capability. */
  log(): Value<Name> {
    return this.#unary("log");
  }
  /** The square root of a float. */
  sqrt(): Value<Name> {
    return this.#unary("sqrt");
  }
  /** The greatest whole number that is not above a float. */
  floor(): Value<Name> {
    return this.#unary("floor");
  }

  /** The count is taken modulo the type's bits. */
  shl(count: Like<Name> | U32): Value<Name> {
    return this.#shift("shl", count);
  }
  /** Keeps the sign of a signed type. The count is taken modulo the type's bits. */
  shr(count: Like<Name> | U32): Value<Name> {
    return this.#shift("shr", count);
  }

  /** The lesser of the two. Of equal values this one; of floats the first NaN, if there is one. */
  min(other: Like<Name>): Value<Name> {
    return this.#same(() => least(this, this.#like("min", other), false));
  }
  /** The greater of the two. Of equal values this one; of floats the first NaN, if there is one. */
  max(other: Like<Name>): Value<Name> {
    return this.#same(() => least(this, this.#like("max", other), true));
  }

  /** Floats compare as IEEE says: NaN is unequal to everything, and -0 equals +0. */
  eq(other: Like<Name>): Bool {
    return this.#compare("eq", other);
  }
  /** Whether the two differ. True if either is NaN. */
  ne(other: Like<Name>): Bool {
    return this.#compare("ne", other);
  }
  /** Whether this is less. False if either is NaN; to order floats, use `before`. */
  lt(other: Like<Name>): Bool {
    return this.#compare("lt", other);
  }
  /** Whether this is less or equal. False if either is NaN. */
  le(other: Like<Name>): Bool {
    return this.#compare("le", other);
  }
  /** Whether this is greater. False if either is NaN. */
  gt(other: Like<Name>): Bool {
    return this.#compare("gt", other);
  }
  /** Whether this is greater or equal. False if either is NaN. */
  ge(other: Like<Name>): Bool {
    return this.#compare("ge", other);
  }
  /** Whether this is a NaN of either sign. False for types that have none. */
  isNaN(): Bool {
    return method(() => isNotANumber(this));
  }

  /** Whether this sorts strictly earlier: as `lt`, but every NaN is above infinity and equal to other NaNs. */
  before(other: Like<Name>): Bool {
    return method(() => orderKey(this).lt(orderKey(this.#like("before", other))));
  }

  /** Converts the value. Floats round to nearest; float to integer truncates and saturates, and NaN gives 0. */
  cast<To extends ScalarName>(dtype: ScalarType<To>): Value<To> {
    return method(() => new Value(dtype, cast(this, checkScalarType("cast", dtype)).operands));
  }

  /** The same bits as another type of the same size. */
  bitcast<To extends ScalarName>(dtype: ScalarType<To>): Value<To> {
    if (checkScalarType("bitcast", dtype).bytes === this.dtype.bytes)
      return method(() => fromBits(dtype, toBits(this)));
    const sameSize = unsignedOfSize(this.dtype.bytes).name;
    throw new UpsweepError(
      "dtype",
      `bitcast: ${this.dtype.name} and ${dtype.name} differ in size. Use cast, or bitcast to ${sameSize} first.`,
    );
  }

  [Symbol.toPrimitive](): never {
    throw new UpsweepError(
      "argument",
      "A device value was used with a JavaScript operator. Use its methods instead: a.add(b) for a + b, a.lt(b) for a < b, select(c, a, b) for c ? a : b.",
    );
  }

  #like(name: string, other: unknown): Value {
    return toValue(this.dtype, other, `The operand of ${name}()`);
  }

  #same(body: () => Value): Value<Name> {
    return method(() => new Value(this.dtype, body().operands));
  }

  #missing(name: string): never {
    throw new UpsweepError("dtype", `${this.dtype.name} has no ${name}(). Cast the value to a type that has it.`);
  }

  #unary(name: UnaryName): Value<Name> {
    return this.#same(() => (arithmeticOf(this.dtype)[name] ?? this.#missing(name))(this));
  }

  #binary(name: BinaryName, other: unknown): Value<Name> {
    return this.#same(() => (arithmeticOf(this.dtype)[name] ?? this.#missing(name))(this, this.#like(name, other)));
  }

  #shift(name: "shl" | "shr", count: unknown): Value<Name> {
    const word = count instanceof Value && count.dtype === this.dtype ? new Value(u32, [count.operand]) : count;
    return this.#same(() =>
      (arithmeticOf(this.dtype)[name] ?? this.#missing(name))(this, toValue(u32, word, `The count of ${name}()`)),
    );
  }

  #compare(relation: Relation, other: unknown): Bool {
    return method(() => compare(relation, this, this.#like(relation, other)));
  }
}

/** Runs a method's body, and notes a condition that reaches the user's code. */
function method<Result extends Value>(body: () => Result): Result {
  const trace = currentTrace();
  trace.methodDepth++;
  try {
    const result = body();
    if (trace.methodDepth === 1 && trace.site !== undefined && result.dtype === bool && "id" in result.operand) {
      trace.unusedConditions.add(result.operand);
    }
    return result;
  } finally {
    trace.methodDepth--;
  }
}

function checkScalarType(caller: string, dtype: ScalarType): ScalarType {
  const given: unknown = dtype;
  if (typeof given === "object" && given !== null && "fractionBits" in given) return dtype;
  throw new UpsweepError("dtype", `${caller}: pass a scalar dtype, such as f32, not ${describeValue(given)}.`);
}

/** A constant of the given type, which the value must fit. */
export function constant<Name extends ScalarName>(
  dtype: ScalarType<Name>,
  value: number | bigint | boolean,
): Value<Name> {
  return toValue(dtype, value, "The constant");
}

/** A number or u32 value as a u32 value. */
export function word(value: Index): U32 {
  return toValue(u32, value, "The index");
}

/** Takes a device value of the given type, or makes one. `role` names it in errors. */
export function toValue<Name extends ScalarName>(dtype: ScalarType<Name>, given: unknown, role: string): Value<Name> {
  if (given instanceof Value) {
    if (given.dtype === dtype) return new Value(dtype, given.operands);
    throw new UpsweepError(
      "dtype",
      `${role} is ${given.dtype.name}, but must be ${dtype.name}. Convert it with .cast(${dtype.name}).`,
    );
  }
  if (given instanceof Uniform) return given.as(dtype);
  if (dtype === u32 && typeof given === "number" && given >>> 0 === given)
    return new Value(dtype, [constantOperand(given)]);
  const words = encodeWords(dtype, given, role).map((bits) => new Value(u32, [constantOperand(bits)]));
  return fromBits(dtype, words);
}

/** Takes a `bool` device value. A JavaScript boolean is refused, since that is what `===` makes of device values. */
export function toCondition(given: unknown, role: string): Bool {
  if (given instanceof Value ? given.dtype === bool : given instanceof Uniform) return toValue(bool, given, role);
  const found = given instanceof Value ? given.dtype.name : describeValue(given);
  throw new UpsweepError(
    "dtype",
    `${role} is ${found}, but must be a comparison of device values, such as a.lt(b), a.eq(0) or a.isNaN(). JavaScript's ===, !== and ! cannot see their contents. For a fixed answer use constant(bool, true).`,
  );
}
