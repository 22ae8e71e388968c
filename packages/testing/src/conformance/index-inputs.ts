// Indices and item types for the cases of gather, scatter and their relatives.
import { range } from "@upsweep/collective";
import { f32, i16, record, u32, u64, u8, type Device, type DType, type IndexArray } from "@upsweep/core";
import { Chance } from "../simulator/chance.ts";

/** A record with bytes that no field declares. */
export const Padded = record({ flag: u8, id: u64, score: f32 });

/** One type of each width. */
export const WIDTHS: readonly DType[] = [u32, u8, i16, u64, Padded];

/** Seeded whole numbers below `limit`. */
export function randomIndices(count: number, limit: number, seed = 1): number[] {
  const chance = new Chance(seed + count);
  return range(count).map(() => chance.below(limit));
}

export function indicesOn(device: Device, indices: readonly number[]): IndexArray {
  return device.array(Uint32Array.from(indices));
}
