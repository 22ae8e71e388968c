// The names that Node and browsers share.
export { gpuBufferOf, gpuDeviceOf, replayInto, webGpuBackend, wrapGpuBuffer } from "@upsweep/backend-webgpu";
export type { GpuBufferRange } from "@upsweep/backend-webgpu";
export { all, and, any, descending, max, min, or, product, sum, xor } from "@upsweep/collective";
export type {
  Accumulator,
  Combine,
  Comparator,
  CustomOperator,
  Decomposer,
  DeviceItem,
  DeviceItemLike,
  Equality,
  KeyFields,
  Operator,
  OrderOptions,
  StockOperator,
} from "@upsweep/collective";
export { bf16, bool, f16, f32, f64, i16, i32, i64, i8, u16, u32, u64, u8 } from "@upsweep/core";
export { Device, DeviceArray, openDevice, record, UpsweepError, zip } from "@upsweep/core";
export type {
  Backend,
  Capabilities,
  DeviceInfo,
  DType,
  ErrorCode,
  Fields,
  HostArray,
  HostData,
  HostInput,
  HostItem,
  IndexArray,
  PassedOver,
  Recording,
  RecordLayout,
  RecordType,
  ScalarName,
  ScalarType,
  Shape,
  Timing,
  TimingOptions,
  TypedArray,
  WrapOptions,
} from "@upsweep/core";
export * from "@upsweep/device-primitives";
export { constant, select, uniform } from "@upsweep/kernel";
export type { Bool, Uniform, UniformArray, Value } from "@upsweep/kernel";
export type { CreateDeviceOptions } from "./choose-device.ts";
