export { gpuBufferOf, gpuDeviceOf, replayInto, wrapGpuBuffer, type GpuBufferRange } from "./interop.ts";
export { openWebGpu, webGpuBackend, type BorrowOptions, type WebGpuOptions } from "./open.ts";
export { printWgsl } from "./wgsl/print.ts";
export type { WgslTarget } from "./wgsl/target.ts";
