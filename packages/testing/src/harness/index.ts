// Everything that a file of cases needs.
export type { Case } from "../conformance/case.ts";
export * from "../reference/items.ts";
export * from "../reference/order.ts";
export * from "../reference/reduction.ts";
export * from "./expect.ts";
export * from "./generate.ts";
export * from "./lengths.ts";
export * from "./observe.ts";
export * from "./views.ts";
