// Serial merges, set operations and searches. They sort and count, and share no method with the kernels.
import { range } from "@upsweep/collective";
import { itemAt, type DType } from "@upsweep/core";
import { Items } from "./items.ts";
import { comparerOf, sortedIndices, type Order } from "./order.ts";

/** The items of `a`, then those of `b`. */
export function concatenate<D extends DType>(a: Items<D>, b: Items<D>): Items<D> {
  return new Items(a.dtype, a.length + b.length).with(0, a).with(a.length, b);
}

/** The results of the three set operations. */
export type Sets<D extends DType> = Record<"union" | "intersection" | "difference", Items<D>>;

/** Each result has the first of some classes of equal items, taken from `a` where it has one. */
export function setsOf<D extends DType>(a: Items<D>, b: Items<D>, order: Order = {}): Sets<D> {
  const both = concatenate(a, b);
  const compare = comparerOf(both, order);
  const classes: { first: number; last: number }[] = [];
  for (const index of sortedIndices(both, order)) {
    const open = classes.at(-1);
    if (open !== undefined && compare(open.first, index) === 0) open.last = index;
    else classes.push({ first: index, last: index });
  }
  const firstsOf = (isWanted: (inA: boolean, inB: boolean) => boolean): Items<D> =>
    both.gather(
      classes.filter(({ first, last }) => isWanted(first < a.length, last >= a.length)).map(({ first }) => first),
    );
  return {
    union: firstsOf(() => true),
    intersection: firstsOf((inA, inB) => inA && inB),
    difference: firstsOf((inA, inB) => inA && !inB),
  };
}

/** For each needle, how many items of its line come before it, and how many do not come after it. */
export function boundsOf<D extends DType>(
  sorted: Items<D>,
  needles: Items<D>,
  order: Order = {},
  lineOf: (needle: number) => readonly number[] = () => range(sorted.length),
): Record<"lower" | "upper", number[]> {
  const compare = comparerOf(concatenate(sorted, needles), order);
  const signs = range(needles.length).map((needle) => lineOf(needle).map((at) => compare(at, sorted.length + needle)));
  const count = (holds: (sign: number) => boolean): number[] =>
    range(needles.length).map((needle) => itemAt(signs, needle).filter(holds).length);
  return { lower: count((sign) => sign < 0), upper: count((sign) => sign <= 0) };
}
