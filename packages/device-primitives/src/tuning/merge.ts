import { blockMergeWords } from "@upsweep/block-primitives";
import type { Call } from "@upsweep/core";
import { floorPowerOfTwo, isLargeNvidia, takesLargestTiles } from "./cards.ts";
import { overridesOf } from "./overrides.ts";

/** For merges and merge sort. With one thread, a tile is a serial loop over `items` items. */
export interface MergeTuning {
  readonly threads: number;
  /** An odd number keeps the threads in different banks of workgroup memory. */
  readonly items: number;
  /** The threads that sort a tile before the first merge: a multiple of `threads`. Twice as many save a pass. */
  readonly sortThreads: number;
  /** The tiles that a workgroup of a long merge takes. Past 1, it loads each while it merges the one before. */
  readonly rounds?: number;
  /** For sets: with this, up to that many workgroups each gather one stretch in scratch, in place of a look-back. */
  readonly stretches?: number | undefined;
  readonly residentGroups: number | undefined;
  readonly sortResidentGroups: number | undefined;
}

/**
 * Only keys lie in workgroup memory. Where not even the smallest tile holds them, the launch is a `limit` error.
 * `ifLargest` adjusts the largest tiles for one use.
 */
export function mergeTuning(
  call: Call,
  keyWords: number,
  valueWords: number,
  ifLargest: Partial<MergeTuning> = {},
): MergeTuning {
  const { capabilities, device } = call;
  const changes = overridesOf(device).merge;
  if (capabilities.processor === "cpu") {
    const items = capabilities.concurrentGroups === 1 ? 2 ** 31 : 2 ** 16;
    return { threads: 1, items, sortThreads: 1, residentGroups: undefined, sortResidentGroups: undefined, ...changes };
  }
  const registers = Math.max(keyWords + Math.min(valueWords, 1), valueWords);
  let items = Math.max(1, Math.min(17, 2 * Math.ceil(24 / registers) - 1));
  let sortThreads = floorPowerOfTwo(Math.min(capabilities.maxThreads, isLargeNvidia(capabilities) ? 512 : 256));
  // A few words are left for a scan or a ticket. Below 11 items a thread, its search costs more than its merge.
  const fits = (count: number): boolean =>
    4 * (blockMergeWords(sortThreads, count, keyWords) + 8) <= capabilities.workgroupBytes;
  while (sortThreads > 32 && !fits(Math.min(items, 11))) sortThreads /= 2;
  while (items > 1 && !fits(items)) items -= 2;
  while (sortThreads > 2 && !fits(items)) sortThreads /= 2;
  const threads = Math.min(sortThreads, isLargeNvidia(capabilities) ? 128 : 256);
  // Small items hardly spill at 64 registers a thread, which lets 1,024 threads be resident, and lone words at 48.
  const residentGroups = registers <= 2 ? Math.floor((registers === 1 ? 1280 : 1024) / threads) : undefined;
  const sortResidentGroups = registers === 1 ? 1024 / sortThreads : 1;
  const largest = takesLargestTiles(call);
  // Where few workgroups fit on a unit, they have registers to spare and nothing else hides their loads.
  const rounds = largest && capabilities.capsRegisters !== true && registers === 1 ? 8 : 1;
  return {
    threads,
    items,
    sortThreads,
    rounds,
    residentGroups,
    sortResidentGroups,
    ...(largest && ifLargest),
    ...changes,
  };
}

/** A sort plans each of its passes, so it gains from fewer tiles. */
export function mergeSortTuning(call: Call, keyWords: number, valueWords: number): MergeTuning {
  const isLong = keyWords === 1 && valueWords === 0;
  return mergeTuning(call, keyWords, valueWords, isLong ? { items: 21, residentGroups: 8 } : {});
}

/** Sets look back once for each tile, which takes long tiles. Where few of those fit on a unit, they do without. */
export function setTuning(call: Call, keyWords: number): MergeTuning {
  const isLong = call.capabilities.capsRegisters === true && keyWords === 1;
  return mergeTuning(call, keyWords, 0, isLong ? { threads: 256, items: 31, residentGroups: 3 } : { stretches: 4096 });
}
