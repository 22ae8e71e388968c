export { cpuBackend, type CpuProgram } from "./backend.ts";
export type { CpuBuffer } from "./buffer.ts";
export { evaluate } from "./evaluate.ts";
export { printJavaScript } from "./print-kernel.ts";
export * from "./semantics.ts";
export { splitDoubles } from "./split-doubles.ts";
