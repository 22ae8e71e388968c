export { all, and, any, descending, max, min, or, product, sum, xor } from "@upsweep/collective";
export { bf16, bool, f16, f32, f64, i16, i32, i64, i8, u16, u32, u64, u8 } from "@upsweep/core";
export { Device, DeviceArray, openDevice, record, UpsweepError, zip } from "@upsweep/core";
export type { Backend, DType, Timing } from "@upsweep/core";
export * from "@upsweep/device-primitives";
export { constant, select, uniform } from "@upsweep/kernel";
