export { captured, checkedIndex, traceCallback, type Callback } from "./callback.ts";
export * from "./arrays.ts";
export * from "./decomposer.ts";
export {
  all,
  and,
  any,
  max,
  min,
  or,
  product,
  sum,
  xor,
  type Accumulation,
  type Accumulator,
  type Combine,
  type CustomOperator,
  type Operator,
  type StockOperator,
} from "./operator.ts";
export * from "./parameters.ts";
export { isAligned, range, wideRun } from "./placement.ts";
export * from "./reader.ts";
export * from "./record-values.ts";
export * from "./reduction.ts";
export * from "./relations.ts";
export * from "./semigroup.ts";
export * from "./writer.ts";
