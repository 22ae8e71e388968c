// Where a float keeps its fields. All but the low bits of an f64's fraction are in the top word.
import { u32, type ScalarType } from "@upsweep/core";
import { word, type U32, type Value } from "../value.ts";
import { fromBits, toBits, topWord } from "./bits.ts";

/** Constants of a float type's top word. */
export interface Format {
  readonly sign: number;
  /** The exponent field's lowest bit, and its place. */
  readonly unit: number;
  readonly place: number;
  readonly infinity: number;
  readonly bias: number;
}

export function formatOf({ bytes, fractionBits }: ScalarType): Format {
  const sign = bytes === 2 ? 0x8000 : 0x80000000;
  const place = fractionBits % 32;
  const unit = 2 ** place;
  return { sign, unit, place, infinity: sign - unit, bias: sign / unit / 2 - 1 };
}

/** The value with its top word changed. */
export function mapTopWord(value: Value, change: (top: U32) => U32): Value {
  return fromBits(value.dtype, [...toBits(value).slice(0, -1), change(topWord(value))]);
}

/** Sets an unsigned value's lowest bit if `lost` is not zero, which is all that rounding needs to know of lost bits. */
export function withSticky(value: Value, lost: U32): Value {
  return value.or(lost.min(1).cast(value.dtype));
}

/** One word that is 0 for a zero, the format's `infinity` for an infinity, and above that for NaN. */
export function classOf(value: Value): U32 {
  const [low = word(0)] = toBits(value).slice(0, -1);
  return withSticky(topWord(value.abs()), low).cast(u32);
}

/** The sign bit, in its place in the top word. */
export function signOf(value: Value): U32 {
  return topWord(value).and(formatOf(value.dtype).sign);
}
