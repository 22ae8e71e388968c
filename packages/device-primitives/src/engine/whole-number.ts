import { describeValue, UpsweepError, type Call } from "@upsweep/core";

/** Refuses anything but 0, 1, 2 and so on. `role` names the value. */
export function checkWholeNumber(call: Call, role: string, value: unknown): asserts value is number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0) return;
  throw new UpsweepError(
    "argument",
    `${call.name}: ${role} must be a whole number from 0 up, not ${describeValue(value)}.`,
  );
}
