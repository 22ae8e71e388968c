// Every method and cast of a type, each beside its reference.
import { bool, itemAt, scalarTypes, u16, u32, u64, u8, type Capabilities, type ScalarType } from "@upsweep/core";
import { constant, leadingZeros, mulHigh, popcount, select, type Value } from "@upsweep/kernel";
import { convert, greatestExponent, scalarOf, wrap } from "../reference/scalar-formats.ts";
import { floatOperations, integerOperations, picksSecond, scalarRelations } from "../reference/scalar-operations.ts";
import { allowedResults, isSupported } from "./arithmetic-floats.ts";
import type { Check, Sample } from "./arithmetic-run.ts";

type Method = keyof (ReturnType<typeof integerOperations> & typeof floatOperations & typeof scalarRelations);

function namesIn<Table extends object>(table: Table): (keyof Table & string)[] {
  return Object.keys(table).filter((name): name is keyof Table & string => name in table);
}

const unsignedType = ({ bytes }: ScalarType): ScalarType => ({ 1: u8, 2: u16, 4: u32, 8: u64 })[bytes];
const bitsOf = (dtype: ScalarType, { bits, value }: Sample): bigint => (dtype === bool ? BigInt(value) : bits);
const isUnary = (label: string): boolean => /^(not|neg|abs|sqrt|floor|exp|log|isNaN|(bit)?cast .*)$/.test(label);

function method(name: Method, dtype: ScalarType, expected: Check["expected"]): Check {
  return { label: name, dtype, traced: (a, b) => a[name](b), expected };
}

/** A check of the result's bits, which tells NaNs apart. */
function moving(label: string, dtype: ScalarType, traced: Check["traced"], expected: Check["expected"]): Check {
  const unsigned = unsignedType(dtype);
  return { label, dtype: unsigned, traced: (a, b) => traced(a, b).bitcast(unsigned), expected };
}

/** The methods that compute a value of the operands' own type. */
export function operationChecks(dtype: ScalarType, capabilities: Capabilities): Check[] {
  if (dtype.kind === "float") {
    const names = namesIn(floatOperations).filter((name) => isSupported(name, dtype, capabilities));
    const expected =
      (name: keyof typeof floatOperations): Check["expected"] =>
      (a, b) =>
        allowedResults(name, dtype, Number(a.value), Number((isUnary(name) ? a : b).value));
    return names.map((name) => method(name, dtype, expected(name)));
  }
  const operations = integerOperations(8 * dtype.bytes);
  const names = dtype === bool ? (["and", "or", "xor", "not"] as const) : namesIn(operations);
  const fit = (value: bigint): bigint => (dtype === bool ? value & 1n : wrap(dtype, value));
  return names.map((name) => method(name, dtype, (a, b) => fit(operations[name](BigInt(a.value), BigInt(b.value)))));
}

/** Comparisons, and the methods that pick an operand or change only its sign. */
export function orderChecks(dtype: ScalarType): Check[] {
  const relations = namesIn(scalarRelations).map((name) =>
    method(name, bool, (a, b) => BigInt(scalarRelations[name](a.value, b.value))),
  );
  const extremes = (["min", "max"] as const).map((name) =>
    moving(
      name,
      dtype,
      (a, b) => a[name](b),
      (a, b) => bitsOf(dtype, picksSecond(name, a.value, b.value) ? b : a),
    ),
  );
  const choice = moving(
    "select",
    dtype,
    (a, b) => select(a.lt(b), b, a),
    (a, b) => bitsOf(dtype, a.value < b.value ? b : a),
  );
  const sign = 1n << BigInt(8 * dtype.bytes - 1);
  const signs = (dtype.kind === "float" ? (["neg", "abs"] as const) : []).map((name) =>
    moving(
      name,
      dtype,
      (a) => a[name](),
      ({ bits }) => (name === "neg" ? bits ^ sign : bits & ~sign),
    ),
  );
  return [...relations, ...extremes, choice, ...signs];
}

/** Casts to every type, and bitcasts to those of the same size. */
export function castChecks(dtype: ScalarType): Check[] {
  return Object.values<ScalarType>(scalarTypes).flatMap((to): Check[] => {
    const cast: Check = {
      label: `cast to ${to.name}`,
      dtype: to,
      traced: (a) => a.cast(to),
      expected: (a) => convert(a.value, to),
    };
    if (to.bytes !== dtype.bytes) return [cast];
    const expected = (a: Sample): ReturnType<Check["expected"]> => scalarOf(to, bitsOf(dtype, a));
    return [cast, { label: `bitcast to ${to.name}`, dtype: to, traced: (a) => a.bitcast(to), expected }];
  });
}

/** The functions of words that are not methods. */
export function wordChecks(): Check[] {
  const digits = ({ bits }: Sample): string => (bits === 0n ? "" : bits.toString(2));
  const check = (
    label: string,
    traced: Check["traced"],
    expected: (a: Sample, b: Sample) => bigint | number,
  ): Check => {
    return { label, dtype: u32, traced, expected: (a, b) => BigInt(expected(a, b)) };
  };
  return [
    check(
      "popcount",
      (a) => popcount(a.cast(u32)),
      (a) => digits(a).replaceAll("0", "").length,
    ),
    check(
      "leadingZeros",
      (a) => leadingZeros(a.cast(u32)),
      (a) => 32 - digits(a).length,
    ),
    check(
      "mulHigh",
      (a, b) => mulHigh(a.cast(u32), b.cast(u32)),
      (a, b) => (a.bits * b.bits) >> 32n,
    ),
  ];
}

/** The bits of constants that shader compilers refuse or rewrite: zero, NaN, infinity, and long shifts. */
function awkwardConstants(dtype: ScalarType): bigint[] {
  if (dtype === bool) return [0n, 1n];
  const ones = BigInt.asUintN(8 * dtype.bytes, -1n);
  if (dtype.kind !== "float") return [0n, ones, 32n, 37n, 64n];
  const infinity = BigInt(2 * greatestExponent(dtype) + 1) << BigInt(dtype.fractionBits);
  return [ones / 2n + 1n, infinity | (1n << BigInt(dtype.fractionBits - 1)), infinity];
}

/** A check again with each awkward constant as its last operand, with one as its first, and with two. */
export function withConstants(dtype: ScalarType, check: Check): Check[] {
  const constants = awkwardConstants(dtype).map((bits): Sample => ({ bits, value: scalarOf(dtype, bits) }));
  const traced = ({ value }: Sample): Value => constant(dtype, dtype === bool ? value === 1n : value);
  const fixing = (first: Sample | undefined, second: Sample | undefined): Check => ({
    label: `${check.label} of (${first?.value ?? "a"}, ${second?.value ?? "b"})`,
    dtype: check.dtype,
    traced: (a, b) => check.traced(first ? traced(first) : a, second ? traced(second) : b),
    expected: (a, b) => check.expected(first ?? a, second ?? b),
  });
  const [zero, extreme] = [itemAt(constants, 0), itemAt(constants, 1)];
  if (isUnary(check.label)) return [fixing(extreme, undefined)];
  return [...constants.map((second) => fixing(undefined, second)), fixing(zero, undefined), fixing(extreme, extreme)];
}
