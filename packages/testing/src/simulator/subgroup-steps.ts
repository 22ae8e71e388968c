// Steps in which the lanes of a subgroup read each other's registers.
import { itemAt } from "@upsweep/core";
import type { Column, Step, Threads } from "./program.ts";
import { checkWritten } from "./unwritten.ts";
import type { Workgroup } from "./workgroup.ts";

function checkWholeSubgroups(group: Workgroup, threads: Threads, operation: string): void {
  const width = group.subgroupWidth;
  for (let place = 0; place < threads.length; place += width) {
    const first = itemAt(threads, place);
    if (first % width !== 0 || threads[place + width - 1] !== first + width - 1) {
      throw group.fault(`reaches a ${operation} with only some lanes of a subgroup`, first);
    }
  }
}

/** Takes a value from another lane. */
export function shuffleStep(target: Column, sources: readonly Column[]): Step {
  const [values, lanes] = [itemAt(sources, 0), itemAt(sources, 1)];
  return (group, threads) => {
    checkWholeSubgroups(group, threads, "shuffle");
    const { words, subgroupWidth } = group;
    for (const thread of threads) {
      const lane = (words[lanes + thread] ?? 0) >>> 0;
      if (lane >= subgroupWidth) throw group.fault(`shuffles from lane ${lane} of ${subgroupWidth}`, thread);
      words[target + thread] = words[values + (thread & -subgroupWidth) + lane] ?? 0;
    }
  };
}

/** Collects the votes of up to 32 lanes. */
export function ballotStep(target: Column, sources: readonly Column[]): Step {
  const votes = itemAt(sources, 0);
  return (group, threads) => {
    checkWholeSubgroups(group, threads, "ballot");
    checkWritten(group, votes, threads, "votes on it");
    const { words } = group;
    const span = Math.min(group.subgroupWidth, 32);
    for (let place = 0; place < threads.length; place += span) {
      const first = itemAt(threads, place);
      let ballot = 0;
      for (let lane = 0; lane < span; lane++) ballot |= (words[votes + first + lane] ?? 0) << lane;
      for (let lane = 0; lane < span; lane++) words[target + first + lane] = ballot;
    }
  };
}
