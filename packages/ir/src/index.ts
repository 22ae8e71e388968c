export * from "./check.ts";
export * from "./kernel.ts";
export * from "./operations.ts";
export * from "./printer.ts";
export * from "./prune.ts";
export * from "./uniformity.ts";
export * from "./walk.ts";
