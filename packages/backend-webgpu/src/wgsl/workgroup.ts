// Lays the kernel's workgroup arrays out in two WGSL arrays, since a word is either always atomic or never.
import { itemAt, roundUp } from "@upsweep/core";
import { workgroupWords, type WorkgroupArray } from "@upsweep/ir";
import { elementType, type Place } from "./place.ts";
import { VARIABLE_ALIGNMENT } from "./target.ts";
import type { Usage } from "./usage.ts";

/** The workgroup memory of one kernel. */
export interface WorkgroupLayout {
  /** One for each of the kernel's workgroup arrays. */
  readonly places: readonly Place[];
  /** An atomic word that starts as zero, where one was asked for. */
  readonly ticket: string | undefined;
  /** A plain word that uniform loads of atomic words pass through: some compilers reject them otherwise. */
  readonly relay: string | undefined;
  readonly declarations: readonly string[];
  readonly bytes: number;
}

/** Keeps plain arrays plain if that fits in `maxBytes`; else they share the atomic arrays' words. */
export function layOutWorkgroup(
  arrays: readonly WorkgroupArray[],
  usage: Usage,
  needsTicket: boolean,
  maxBytes: number,
): WorkgroupLayout {
  const reachedBy = (kind: string): WorkgroupArray[] =>
    arrays.filter((_, index) => usage.accessesOf("workgroup", index).some((access) => access.kind === kind));
  const uniformlyLoaded = reachedBy("uniformLoad");

  const layOut = (atomicArrays: readonly WorkgroupArray[], mayRelay: boolean): WorkgroupLayout => {
    const needsRelay = mayRelay && uniformlyLoaded.some((array) => atomicArrays.includes(array));
    const plainArrays = arrays.filter((array) => !atomicArrays.includes(array));
    const atomics = arena("atomicWords", true, atomicArrays, needsTicket);
    const plain = arena("plainWords", false, plainArrays, needsRelay);
    return {
      places: arrays.map((array) => (atomicArrays.includes(array) ? atomics : plain).placeOf(array)),
      ticket: atomics.spareWord,
      relay: plain.spareWord,
      declarations: [...plain.declarations, ...atomics.declarations],
      bytes: plain.bytes + atomics.bytes,
    };
  };
  const touched = reachedBy("atomic");
  const layouts = [layOut(touched, true), layOut(touched, false), layOut(arrays, true), layOut(arrays, false)];
  return layouts.find(({ bytes }) => bytes <= maxBytes) ?? itemAt(layouts, 3);
}

function arena(name: string, atomic: boolean, arrays: readonly WorkgroupArray[], withSpareWord: boolean) {
  const used = wordsBelow(workgroupWords({ workgroupArrays: arrays }), arrays);
  const words = Math.max(used + Number(withSpareWord), Math.min(arrays.length, 1));
  const element = { atomic, width: 1 };
  return {
    placeOf: ({ offset, length }: WorkgroupArray): Place => ({
      name,
      ...element,
      offset: wordsBelow(offset, arrays),
      length,
    }),
    spareWord: withSpareWord ? `${name}[${used}]` : undefined,
    declarations: words === 0 ? [] : [`var<workgroup> ${name}: array<${elementType(element)}, ${words}>;`],
    bytes: roundUp(4 * words, VARIABLE_ALIGNMENT),
  };
}

/** How many of the words below `address` some array covers. That is its address once the gaps are closed. */
function wordsBelow(address: number, arrays: readonly WorkgroupArray[]): number {
  let covered = 0;
  let reached = 0;
  for (const { offset, length } of arrays.toSorted((a, b) => a.offset - b.offset)) {
    const end = Math.min(offset + length, address);
    covered += Math.max(0, end - Math.max(offset, reached));
    reached = Math.max(reached, end);
  }
  return covered;
}
