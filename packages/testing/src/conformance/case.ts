// What a conformance case is, and which devices run it.
import type { Device } from "@upsweep/core";

/**
 * A part of the suite that suits a kind of device.
 *
 * - `full`: every case but the large ones, for devices that compile quickly.
 * - `core`: few kernels, for software drivers that take a second to compile each.
 * - `paths`: few items, for trying each kernel under many subgroup widths and schedules.
 * - `large`: tens of millions of items, for hardware GPUs.
 */
export type Tier = "full" | "core" | "paths" | "large";

/** One check of a device. Cases share the device; the runner frees their arrays and restores the tuning. */
export interface Case {
  /** Unique in the suite. */
  readonly name: string;
  /** The tiers that have the case. Every case is also in `full`, unless it is in `large`. */
  readonly tiers?: readonly Exclude<Tier, "full">[];
  /** Throws or rejects if the device is wrong. */
  run(device: Device): Promise<void> | void;
}

/** Whether a case is in one of the tiers. */
export function isInTiers({ tiers: own = [] }: Case, tiers: readonly Tier[]): boolean {
  return tiers.some((tier) => (tier === "full" ? !own.includes("large") : own.includes(tier)));
}
