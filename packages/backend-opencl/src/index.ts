export { clBufferOf, clHandlesOf, wrapClBuffer, type ClBufferRange, type ClHandles } from "./interop.ts";
export { openClBackend, openOpenCl, type BorrowOptions, type OpenClOptions } from "./open.ts";
export { printOpenCl } from "./printer/print.ts";
export type { OpenClTarget } from "./printer/target.ts";
