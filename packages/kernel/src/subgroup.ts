// The order of a workgroup's threads, and subgroups of a width that is known while tracing.
import { u32, type Capabilities } from "@upsweep/core";
import { apply } from "./arithmetic/bits.ts";
import { mapWords, type Item } from "./item.ts";
import { word, type Bool, type Index, type U32 } from "./value.ts";

/**
 * `width` consecutive threads that exchange registers directly. A driver may pick its own width for each
 * kernel, so this is the narrowest that it can pick, and at most 32; a wider subgroup acts as several.
 * Every thread of the workgroup must reach a shuffle or a ballot together.
 */
export interface Subgroup {
  readonly width: number;
  /** `k.thread` modulo the width. */
  readonly lane: U32;
  /** The item as `lane` holds it. The lane is taken modulo the width. */
  shuffle<T extends Item>(item: T, lane: Index): T;
  /** Bit l is set where the condition holds in lane l. */
  ballot(condition: Bool): U32;
}

/** The width of `k.subgroup` in a kernel with this many threads; none where a subgroup could be partly filled. */
export function subgroupWidth({ subgroups }: Capabilities, threads: number): number | undefined {
  return subgroups === undefined || threads % subgroups.maxWidth !== 0 ? undefined : Math.min(subgroups.minWidth, 32);
}

/** Numbers threads so that a subgroup's lanes are consecutive, which no API promises of its own local index. */
export function orderThreads(
  capabilities: Capabilities,
  threads: number,
): { thread: U32; subgroup: Subgroup | undefined } {
  const width = subgroupWidth(capabilities, threads);
  if (width === undefined || capabilities.subgroups === undefined) {
    return { thread: threads === 1 ? word(0) : apply(u32, "localIndex"), subgroup: undefined };
  }
  const exact = capabilities.subgroups.maxWidth === width;
  const hardwareLane = apply(u32, "lane");
  const firstLane = exact ? word(0) : hardwareLane.and(2 ** 32 - width);
  const subgroup: Subgroup = {
    width,
    lane: hardwareLane.sub(firstLane),
    shuffle(item, lane) {
      const source = firstLane.add(word(lane).and(width - 1));
      return mapWords(item, (bits) => ("id" in bits.operand ? apply(u32, "shuffle", bits, source) : bits));
    },
    ballot(condition) {
      const votes = apply(u32, "ballot", condition);
      return exact || width === 32 ? votes : votes.shr(firstLane).and(2 ** width - 1);
    },
  };
  return {
    // The bound changes nothing, but spares the checks of indices that a compiler adds where it knows of none.
    thread: apply(u32, "subgroupIndex")
      .mul(exact ? width : apply(u32, "subgroupWidth"))
      .add(hardwareLane)
      .min(threads - 1),
    subgroup,
  };
}
