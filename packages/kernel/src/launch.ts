// Runs or prints one kernel, for users who need no call of several launches.
import { Call, checkOptions, describeValue, Device, UpsweepError } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";
import type { Grid, Launcher } from "./define.ts";
import type { PassedFields } from "./passing.ts";

/** Queues one launch of a kernel, and returns at once. Its outputs inherit the failures of its inputs. */
export function launch<Traced>(
  device: Device,
  kernel: Launcher<Traced>,
  grid: Grid,
  parameters: PassedFields<NoInfer<Traced>>,
): void {
  callOn("launch", device, grid).complete((call) => kernel(call, grid, parameters));
}

/** The IR that {@link launch} would compile, for a backend's printer such as `printWgsl`. It runs nothing. */
export function traceKernel<Traced>(
  device: Device,
  kernel: Launcher<Traced>,
  grid: Grid,
  parameters: PassedFields<NoInfer<Traced>>,
): Kernel {
  return kernel.trace(callOn("traceKernel", device, grid), grid, parameters);
}

function callOn(name: string, device: unknown, grid: Grid): Call {
  if (!(device instanceof Device)) {
    throw new UpsweepError("argument", `${name}: the first argument must be a device, not ${describeValue(device)}.`);
  }
  device.runtime.checkOpen();
  checkOptions(`${name}: the grid`, grid, { groups: "any", threads: "any", residentGroups: "any" });
  for (const [field, least] of [
    ["groups", 0],
    ["threads", 1],
    ["residentGroups", 1],
  ] as const) {
    const value = grid[field];
    if (value === undefined ? field === "residentGroups" : Number.isInteger(value) && value >= least) continue;
    throw new UpsweepError(
      "argument",
      `${name}: the grid's ${field} must be a whole number from ${least} up, not ${describeValue(value)}.`,
    );
  }
  return new Call(name, device);
}
