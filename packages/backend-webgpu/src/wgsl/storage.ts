// Chooses an element type for each binding. WGSL gives a binding one type, and only vectors make wide accesses.
import { identifier, type Binding } from "@upsweep/ir";
import { elementType, type Place } from "./place.ts";
import type { Access } from "./usage.ts";

/** The place of the binding at `index`, given every access to it. */
export function storagePlace(binding: Binding, index: number, accesses: readonly Access[]): Place {
  const atomic = accesses.some(({ kind }) => kind === "atomic");
  const name = identifier(`buffer${index}`, binding.name);
  return {
    name,
    atomic,
    width: atomic || binding.ragged === true ? 1 : elementWidth(accesses),
    offset: 0,
    length: Infinity,
  };
}

/** Binding 0 holds the launch arguments, so the kernel's own bindings count from 1. */
export function declareStorage(binding: Binding, index: number, place: Place): string {
  const mode = binding.writable ? "read_write" : "read";
  return `@group(0) @binding(${index + 1}) var<storage, ${mode}> ${place.name}: array<${elementType(place)}>;`;
}

function elementWidth(accesses: readonly Access[]): number {
  let widest = 1;
  let allowed = 4;
  for (const access of accesses) {
    if (access.kind === "load") widest = Math.max(widest, access.results.length);
    if (access.kind !== "store") continue;
    widest = Math.max(widest, access.values.length);
    // Storing one component may rewrite its whole vector, over another thread's words.
    if (!access.ownsQuad) allowed = Math.min(allowed, access.values.length);
  }
  return Math.min(widest, allowed);
}
