import { describeValue, UpsweepError, type Call, type DeviceArray, type ScalarType } from "@upsweep/core";

/** Refuses anything but 0, 1, 2 and so on. `role` names the value. */
export function checkWholeNumber(call: Call, role: string, value: unknown): asserts value is number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0) return;
  throw new UpsweepError(
    "argument",
    `${call.name}: ${role} must be a whole number from 0 up, not ${describeValue(value)}.`,
  );
}

/** An array of any integer type. */
export type IntegerArray = DeviceArray<ScalarType<"u8" | "u16" | "u32" | "u64" | "i8" | "i16" | "i32" | "i64">>;

/** Refuses an array of anything but integers. `role` names it. */
export function checkIntegers(call: Call, role: string, { dtype }: DeviceArray): void {
  if (dtype.kind === "signed" || dtype.kind === "unsigned") return;
  throw new UpsweepError(
    "dtype",
    `${call.name}: ${role} is ${dtype.name}, but must hold integers. Upload it with { dtype: u32 }, or convert it with map.`,
  );
}
