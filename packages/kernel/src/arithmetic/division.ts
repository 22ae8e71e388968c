// Integer division with one meaning. The IR divides only unsigned words, and only by something other than zero.
import { u32, u64 } from "@upsweep/core";
import { Flow } from "../flow.ts";
import type { Item } from "../item.ts";
import { currentTrace } from "../trace.ts";
import { constant, type Index, type Value } from "../value.ts";
import { apply, isSigned, magnitudeOf, selectValue, topWord } from "./bits.ts";

/** The state of a long division, in one unsigned type. */
export type Division = {
  /** Below the divisor, and with its top bit clear. */
  readonly rem: Value;
  /** The dividend's remaining bits leave at the top as the quotient's come in at the bottom. */
  readonly div: Value;
};

/** Runs `body` on its own result `steps` times, in a device loop. */
export function iterate<State extends Item>(steps: Index, start: State, body: (state: State) => State): State {
  const k = new Flow(currentTrace());
  const state = k.variable(start);
  k.for(0, steps, () => state.set(body(state.get())));
  return state.get();
}

/** Finds `steps` bits of a quotient, which must be no more than the type has. */
export function longDivide(start: Division, divisor: Value, steps: number): Division {
  return iterate(steps, start, ({ rem, div }) => {
    const doubled = rem.shl(1).or(topWord(div).shr(31).cast(rem.dtype));
    const fits = doubled.ge(divisor);
    return { rem: selectValue(fits, doubled.sub(divisor), doubled), div: div.shl(1).or(fits.cast(div.dtype)) };
  });
}

function divideMagnitudes(operation: "div" | "rem", a: Value, b: Value): Value {
  if (a.dtype === u32) return apply(u32, operation, a, b.max(1));
  return new Flow(currentTrace()).choose(
    topWord(a).or(topWord(b)).eq(0),
    () => divideMagnitudes(operation, a.cast(u32), b.cast(u32)).cast(a.dtype),
    () => longDivide({ rem: constant(u64, 0), div: a }, b.max(1), 64)[operation],
  );
}

export function divide(operation: "div" | "rem", a: Value, b: Value): Value {
  const result = divideMagnitudes(operation, magnitudeOf(a), magnitudeOf(b)).cast(a.dtype);
  if (!isSigned(a)) return result;
  return selectValue(operation === "div" ? a.xor(b).lt(0) : a.lt(0), result.neg(), result);
}
