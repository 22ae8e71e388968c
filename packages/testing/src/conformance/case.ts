// What a conformance case is, and which devices run it.
import type { Device } from "@upsweep/core";

/**
 * A part of the suite that suits a kind of device.
 *
 * - `full`: every case outside the last three tiers, for devices that compile quickly.
 * - `core`: few kernels, for software drivers that take a second to compile each.
 * - `paths`: few items, for trying each kernel under many subgroup widths and schedules.
 * - `large`: tens of millions of items, for hardware GPUs.
 * - `properties`: generated calls and kernels, as many as {@link CaseSettings} ask for.
 * - `huge`: the longest arrays that the device allows, up to 8 GiB each.
 */
export type Tier = "full" | "core" | "paths" | "large" | "properties" | "huge";

const BEYOND_FULL: readonly Tier[] = ["large", "properties", "huge"];

/** What the tiers `properties` and `huge` can be told. */
export interface CaseSettings {
  /** The seed of each property's first input. Default 1. */
  readonly seed?: number | undefined;
  /** How long each property goes on starting new inputs. Without it, each tries a few. */
  readonly seconds?: number | undefined;
  /** Divides the lengths of the huge tier, for a device that is too slow or too small for them. Default 1. */
  readonly shrink?: number | undefined;
}

/** One check of a device. Cases share the device; the runner frees their arrays and restores the tuning. */
export interface Case {
  /** Unique in the suite. */
  readonly name: string;
  /** The tiers that have the case. Every case is also in `full`, unless it is in `large`, `properties` or `huge`. */
  readonly tiers?: readonly Exclude<Tier, "full">[];
  /** Throws or rejects if the device is wrong. */
  run(device: Device): Promise<void> | void;
}

/** Whether a case is in one of the tiers. */
export function isInTiers({ tiers: own = [] }: Case, tiers: readonly Tier[]): boolean {
  return tiers.some((tier) =>
    tier === "full" ? !own.some((other) => BEYOND_FULL.includes(other)) : own.includes(tier),
  );
}
