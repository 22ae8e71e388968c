// Operators need no identity, so "nothing yet" is a flag beside a value.
import { bool } from "@upsweep/core";
import type { Semigroup } from "@upsweep/collective";
import { constant, select, type Bool, type Item } from "@upsweep/kernel";

/** An item that may be absent. Even then `value` is made of input, since operators run on it before it is discarded. */
export type Maybe<T extends Item> = { readonly present: Bool; readonly value: T };

/** An item that is present. */
export function some<T extends Item>(value: T): Maybe<T> {
  return { present: constant(bool, true), value };
}

/** An absent item. `standIn` only gives it a type. */
export function none<T extends Item>(standIn: T): Maybe<T> {
  return { present: constant(bool, false), value: standIn };
}

/** `later` with whatever comes before it folded in. */
export function prepend<T extends Item>(operator: Semigroup<T>, earlier: Maybe<T>, later: T): T {
  return select(earlier.present, operator.combine(earlier.value, later), later);
}

/** Combines two items, either of which may be absent. */
export function join<T extends Item>(operator: Semigroup<T>, earlier: Maybe<T>, later: Maybe<T>): Maybe<T> {
  return {
    present: earlier.present.or(later.present),
    value: select(later.present, prepend(operator, earlier, later.value), earlier.value),
  };
}
