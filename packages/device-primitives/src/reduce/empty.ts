import type { Extent } from "@upsweep/collective";
import { UpsweepError, type Call } from "@upsweep/core";
import { fault, type Parameter, type Raise } from "@upsweep/kernel";

/** Refuses an empty array now if the host can tell, or else gives the kernel a way to. */
export function refuseEmpty(call: Call, { length, deviceCount }: Extent, remedy: string): Parameter<Raise> | undefined {
  const error = (): UpsweepError =>
    new UpsweepError("argument", `${call.name}: the array is empty, so there is no result. ${remedy}`);
  if (length === 0) throw error();
  return deviceCount === undefined ? undefined : fault(error);
}
