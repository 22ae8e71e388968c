// f64 arithmetic: the device's own, or else correctly rounded in integer operations.
import { f64, u32, u64, UpsweepError } from "@upsweep/core";
import type { Operand } from "@upsweep/ir";
import { compute, currentTrace } from "../trace.ts";
import { constant, Value, type U32 } from "../value.ts";
import { apply, fromBits, selectValue, topWord, unsignedBits } from "./bits.ts";
import { iterate, longDivide } from "./division.ts";
import { classOf, signOf, withSticky } from "./format.ts";
import { halves } from "./integer64.ts";
import { fieldsOf, normalize, pack, round, shiftSticky, unpack, zerosAbove } from "./unpacked.ts";

/** The operations whose results are rounded. */
export type RoundingName = "add" | "sub" | "mul" | "div" | "sqrt" | "exp" | "log";

const INFINITY = 0x7ff00000;

/** The bits that a quotient or a root needs: 53, one to round by, a sticky one, and a leading one that may be zero. */
const DIGITS = 56;

/** The value of an f64 register. */
export function fromNative(register: Operand): Value {
  return new Value(f64, [compute("lowBits", register), compute("highBits", register)]);
}

export function float64Operation(name: RoundingName, ...args: Value[]): Value {
  if (currentTrace().capabilities.float64) {
    return fromNative(compute(`${name}F64`, ...args.map(({ operands }) => compute("f64FromBits", ...operands))));
  }
  const inSoftware = software[name];
  if (inSoftware !== undefined) return inSoftware(...args);
  throw new UpsweepError(
    "unsupported",
    `${name}() of an f64 needs a device with float64, which this one lacks. Cast to f32 first, or use another backend.`,
  );
}

const software: Partial<Record<RoundingName, (...args: Value[]) => Value>> = {
  add,
  sub: (a, b) => add(a, b.neg()),
  mul: multiply,
  div: divide,
  sqrt: squareRoot,
};

/** Free of branches and as short as can be, because a scan holds dozens of copies. */
function add(a: Value, b: Value): Value {
  const swap = unsignedBits(a.abs()).lt(unsignedBits(b.abs()));
  const greater = selectValue(swap, b, a);
  const [large, small] = [fieldsOf(greater, 1), fieldsOf(selectValue(swap, a, b), 1)];
  const aligned = shiftSticky(small.significand, large.biased.sub(small.biased));
  // All ones where the signs differ, since x - y is ~(~x + y).
  const differ = apply(u32, "shrSigned", topWord(a).xor(topWord(b)), 31);
  const flip = fromBits(u64, [differ, differ]);
  const sum = large.significand.xor(flip).add(aligned).xor(flip);
  // Stopping at the least exponent leaves a subnormal sum as it is stored.
  const zeros = zerosAbove(sum);
  const shift = zeros.min(large.biased);
  const cancelled = zeros.eq(64);
  const kind = classOf(greater);
  return round(f64, large.biased.sub(shift), sum.shl(shift), {
    sign: selectValue(cancelled, topWord(a).and(topWord(b)), topWord(greater)).and(0x80000000),
    nonFinite: kind.ge(INFINITY),
    invalid: kind.gt(INFINITY).or(cancelled),
  });
}

const anyBits = (value: Value): U32 => value.cast(u32).or(topWord(value));

/** The high half of the 128-bit product, with a sticky bit for the low half. */
function highProduct(a: Value, b: Value): Value {
  const [[lowA, highA], [lowB, highB]] = [halves(a), halves(b)];
  const product = (left: U32, right: U32, carry: U32): Value =>
    left.cast(u64).mul(right.cast(u64)).add(carry.cast(u64));
  const lowest = lowA.cast(u64).mul(lowB.cast(u64));
  const middle = product(highA, lowB, topWord(lowest));
  const crossed = product(lowA, highB, middle.cast(u32));
  const highest = product(highA, highB, topWord(middle)).add(topWord(crossed).cast(u64));
  return withSticky(highest, lowest.cast(u32).or(crossed.cast(u32)));
}

function multiply(a: Value, b: Value): Value {
  const [left, right] = [normalize(unpack(a)), normalize(unpack(b))];
  const significand = highProduct(left.significand, right.significand);
  const [kindA, kindB] = [classOf(a), classOf(b)];
  const worst = kindA.max(kindB);
  return pack(f64, normalize({ significand, exponent: left.exponent.add(right.exponent).add(1) }), {
    sign: signOf(a).xor(signOf(b)),
    nonFinite: worst.ge(INFINITY),
    invalid: worst.gt(INFINITY).or(kindA.min(kindB).eq(0)),
  });
}

function divide(a: Value, b: Value): Value {
  const [dividend, divisor] = [normalize(unpack(a)), normalize(unpack(b))];
  const zero: Value = constant(u64, 0);
  const { rem, div } = longDivide({ rem: dividend.significand.shr(2), div: zero }, divisor.significand.shr(1), DIGITS);
  const [kindA, kindB] = [classOf(a), classOf(b)];
  const significand = selectValue(kindB.eq(INFINITY), zero, withSticky(div, anyBits(rem)));
  const exponent = dividend.exponent.sub(divisor.exponent).add(64 - DIGITS);
  const worst = kindA.max(kindB);
  const invalid = worst.gt(INFINITY).or(worst.eq(0)).or(kindA.min(kindB).eq(INFINITY));
  return pack(f64, normalize({ significand, exponent }), {
    sign: signOf(a).xor(signOf(b)),
    nonFinite: kindA.eq(INFINITY).or(kindB.eq(0)).or(invalid),
    invalid,
  });
}

/** Finds one bit of the root for every two of the operand. */
function squareRoot(value: Value): Value {
  const { significand, exponent } = normalize(unpack(value));
  const zero: Value = constant(u64, 0);
  const start = { digits: selectValue(exponent.and(1).eq(0), significand.shr(1), significand), root: zero, rest: zero };
  const found = iterate(DIGITS, start, ({ digits, root, rest }) => {
    const next = rest.shl(2).or(digits.shr(62));
    const trial = root.shl(2).or(1);
    const fits = next.ge(trial);
    return {
      digits: digits.shl(2),
      root: root.shl(1).or(fits.cast(u64)),
      rest: selectValue(fits, next.sub(trial), next),
    };
  });
  const root = { significand: withSticky(found.root.shl(64 - DIGITS), anyBits(found.rest)), exponent: exponent.shr(1) };
  const invalid = value.ge(0).not();
  return pack(f64, root, { sign: signOf(value), nonFinite: classOf(value).eq(INFINITY).or(invalid), invalid }, true);
}
