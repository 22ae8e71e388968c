// Subgroups of a chosen width: parts of the hardware's where those are wide enough, else through workgroup memory.
import { u32, UpsweepError } from "@upsweep/core";
import { mapWords, word, type Builder, type Subgroup, type U32 } from "@upsweep/kernel";

/** Consecutive threads that act as a subgroup. Every thread of the workgroup must reach each operation together. */
export interface LogicalSubgroup extends Subgroup {
  /** This subgroup's place in the workgroup. */
  readonly index: U32;
  /** The lanes that exist: the width, or fewer in a workgroup's last subgroup. The last stands in for the others. */
  readonly size: U32;
}

/** Cuts the workgroup into subgroups of `width` threads: a power of two up to 32, by default that of `k.subgroup`. */
export function logicalSubgroup(k: Builder, width = k.subgroup?.width ?? 32): LogicalSubgroup {
  if (![1, 2, 4, 8, 16, 32].includes(width)) {
    throw new UpsweepError("argument", `logicalSubgroup: the width must be 1, 2, 4, 8, 16 or 32, not ${width}.`);
  }
  const lane = k.thread.and(width - 1);
  const first = k.thread.sub(lane);
  const size = k.threads % width === 0 ? word(width) : word(k.threads).sub(first).min(width);
  const place = { width, lane, size, index: k.thread.div(width) };
  const { subgroup } = k;
  if (subgroup !== undefined && width <= subgroup.width) {
    const firstLane = width === subgroup.width ? word(0) : subgroup.lane.sub(lane);
    return {
      ...place,
      shuffle: (item, source) => subgroup.shuffle(item, firstLane.add(word(source).and(width - 1))),
      ballot: (condition) =>
        subgroup
          .ballot(condition)
          .shr(firstLane)
          .and(2 ** width - 1),
    };
  }

  const share = (bits: U32, collect: (ofLane: (source: U32) => U32) => U32): U32 =>
    k.phase(() => {
      const words = k.shared("lanes", k.threads);
      words.store(k.thread, bits);
      k.barrier();
      return collect((source) => words.load(first.add(source)));
    });
  return {
    ...place,
    shuffle(item, source) {
      const existing = word(source)
        .and(width - 1)
        .min(size.sub(1));
      return mapWords(item, (bits) => share(bits, (ofLane) => ofLane(existing)));
    },
    ballot: (condition) =>
      share(condition.cast(u32).shl(lane), (ofLane) => {
        const votes = k.variable(word(0));
        k.for(0, size, (source) => votes.set(votes.get().or(ofLane(source))));
        return votes.get();
      }),
  };
}
