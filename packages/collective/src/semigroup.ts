import { itemAt } from "@upsweep/core";
import { mapValues, valuesOf, type Item } from "@upsweep/kernel";
import type { StockOperator } from "./operator.ts";
import type { Semigroup } from "./reduction.ts";

/**
 * An operator for block primitives, from a stock one or an associative function. A stock one works field by field,
 * in the items' own types: cast narrow items first if their sum needs more bits.
 */
export function semigroup<T extends Item>(operator: StockOperator | ((earlier: T, later: T) => T)): Semigroup<T> {
  if (typeof operator === "function") return { combine: operator, commutative: false };
  const { method } = operator;
  return {
    // Which zero or NaN comes out of min and max depends on the order.
    commutative: method !== "min" && method !== "max",
    combine(earlier, later) {
      const others = valuesOf(later);
      let next = 0;
      return mapValues(earlier, (value) => value[method](itemAt(others, next++)));
    },
  };
}
