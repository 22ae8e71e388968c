// Chooses how the workgroups of a chain learn what precedes them, and gives the launches of its kernel.
import { lengthOf, type Extent } from "@upsweep/collective";
import { u32, type Call } from "@upsweep/core";
import { argument, storageWords, type Grid, type Passed } from "@upsweep/kernel";
import type { Chain } from "./chain.ts";
import { zeroedScratch } from "./clear.ts";
import { slotWords } from "./look-back.ts";
import { fillingGroups, shareSpans, type Sharing } from "./tile-loop.ts";
import { spanOf, type Tiling } from "./tiling.ts";

/** One launch of a chained kernel. Its grid has no workgroups if the extent is empty. */
export interface ChainLaunch {
  readonly grid: Grid;
  readonly chain: Passed<Chain>;
}

/** The buffers that a chain binds: its scratch and its count. */
export const CHAIN_BUFFERS = 2;

/** One workgroup is through this many spans in the time that a second launch would take. */
export const SERIAL_SPANS = 2;

const MOST_SHARED_SPANS = 8;

function launchOf(
  extent: Extent,
  tiling: Tiling,
  { groups, repeats }: Sharing,
  link: Passed<Chain["link"]>,
): ChainLaunch {
  const { threads, residentGroups } = tiling;
  return { grid: { groups, threads, residentGroups }, chain: { length: lengthOf(extent), tiling, repeats, link } };
}

/** Prepares a chain whose state has `stateWords` registers. */
export function planChain(call: Call, extent: Extent, tiling: Tiling, stateWords: number): ChainLaunch[] {
  const span = spanOf(tiling);
  if (extent.length <= SERIAL_SPANS * span || call.capabilities.concurrentGroups === 1)
    return [launchOf(extent, tiling, { groups: Math.min(extent.length, 1), repeats: false }, { kind: "alone" })];
  if (tiling.stretches === undefined) {
    const scratch = zeroedScratch(call, 1, { extent, span, wordsPerSpan: slotWords(stateWords) });
    const link = { kind: "look-back", scratch: storageWords(scratch, "write") } as const;
    return [launchOf(extent, tiling, shareSpans(call, extent, span), link)];
  }
  const groups = Math.min(Math.ceil(extent.length / span), tiling.stretches, call.capabilities.maxGroups);
  const totals = call.scratch(u32, groups * stateWords);
  return [
    launchOf(extent, tiling, { groups, repeats: false }, { kind: "first read", totals: storageWords(totals, "write") }),
    launchOf(extent, tiling, { groups, repeats: false }, { kind: "second read", totals: storageWords(totals, "read") }),
  ];
}

/**
 * For a state that starts afresh at every multiple of `period`: gives each workgroup whole periods, so that none
 * needs another. Gives nothing if they are too few and long to fill the device.
 */
export function planUnlinked(call: Call, extent: Extent, tiling: Tiling, period: number): ChainLaunch[] | undefined {
  let aligned = period;
  while (aligned % tiling.run !== 0) aligned *= 2;
  const span = spanOf(tiling);
  // A share that is no whole number of tiles ends in a partial one, which is slow, so it had better be long.
  const isWhole = Math.max(span, aligned) % Math.min(span, aligned) === 0;
  const spans = isWhole ? 1 : Math.min(Math.floor(extent.length / span / fillingGroups(call)), MOST_SHARED_SPANS);
  const share = aligned * Math.max(1, Math.floor((Math.max(spans, 1) * span) / aligned));
  if (share > SERIAL_SPANS * span && extent.length < (share * fillingGroups(call)) / 2) return undefined;
  return [launchOf(extent, tiling, shareSpans(call, extent, share), { kind: "unlinked", share: argument(share) })];
}
