// Arrays whose items are computed inside the primitive that reads them, so that they never lie in memory.
export { zip } from "@upsweep/core";
export { lazyGather as gather } from "./gather.ts";
export { lazyIota as iota } from "./generate.ts";
export { lazyMap as map } from "./map.ts";
