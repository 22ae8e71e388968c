// How the items that the tiles of a set operation keep come to lie side by side.
import { addition, blockLoad, blockStore, some, striped, type TileRange } from "@upsweep/block-primitives";
import { lengthOf, reader, writer, type Extent, type Reader, type Writer } from "@upsweep/collective";
import { u32, wordCount, type Call, type DeviceArray, type DType, type IndexArray } from "@upsweep/core";
import { argument, defineKernel, defineParameter, select, storageWords, word } from "@upsweep/kernel";
import type { Builder, Parameter, U32, Words } from "@upsweep/kernel";
import { atLeastOneGroup, isLastTile, zeroCountsIfEmpty } from "../compact/counting.ts";
import { planChain, planUnlinked, type ChainLaunch } from "../engine/chain-plan.ts";
import type { Chain } from "../engine/chain.ts";
import { stretchTotals } from "../engine/stretch-totals.ts";
import { forEachSpan, forEachTile, spanCount, wholeRange } from "../engine/tile-loop.ts";
import { spanOf, type Tiling } from "../engine/tiling.ts";

/** Where a chain's tiles put what they keep. Every thread must call each method. */
export interface Outlet {
  begin?(k: Builder, chain: Chain): void;
  /** `earlier` items are known to precede the tile's. `store` writes those from an index on, and gives their end. */
  deliver(k: Builder, chain: Chain, tile: TileRange, earlier: U32, store: (target: Writer, origin: U32) => U32): void;
}

interface Result {
  target: Writer;
  capacity: U32;
  count: Words;
}

/** Unsorted input can keep more items than sorted input ever would. */
const bounded = (k: Builder, { target, capacity }: Result): Writer => ({
  dtype: target.dtype,
  writeRun: (index, items) => k.if(index.add(items.length).le(capacity), () => target.writeRun(index, items)),
});

const intoResult = defineParameter((_, result: Result): Outlet => ({
  begin: (k, chain) => zeroCountsIfEmpty(k, chain, [result.count]),
  deliver(k, chain, tile, earlier, store) {
    const end = store(bounded(k, result), earlier);
    k.if(isLastTile(chain, tile).and(k.thread.eq(0)), () => result.count.store(0, end.min(result.capacity)));
  },
}));

/** Each stretch of `share` items has as much room in the scratch, and a word for how many it has kept. */
interface Stretches {
  share: U32;
  totals: Words;
}

const intoScratch = defineParameter((_, { scratch, share, totals }: Stretches & { scratch: Writer }): Outlet => ({
  deliver(k, _chain, tile, earlier, store) {
    const stretch = tile.start.div(share);
    const end = store(scratch, stretch.mul(share).add(earlier));
    k.if(k.thread.eq(0), () => totals.store(stretch, end.sub(stretch.mul(share))));
  },
}));

const JOINED_WORDS = 8;

const joinKernel = defineKernel(
  "joinStretches",
  (k, { scratch, length, share, totals, ...result }: Stretches & Result & { scratch: Reader; length: U32 }) => {
    const layout = striped(k, Math.ceil(JOINED_WORDS / wordCount(scratch.dtype)));
    const stretches = spanCount(length, share).max(1);
    forEachSpan(k, stretches, true, (stretch) => {
      const origin = stretchTotals(k, totals, addition, word(0))
        .before(stretch, some(word(0)))
        .value.min(result.capacity);
      const own = select(length.eq(0), 0, totals.load(stretch)).min(result.capacity.sub(origin));
      forEachTile(k, wholeRange(own), layout.size, ({ start, count }) => {
        const tile = blockLoad(k, layout, scratch, { start: stretch.mul(share).add(start), count });
        blockStore(k, tile, result.target, { start: origin.add(start), count });
      });
      k.if(stretch.add(1).eq(stretches).and(k.thread.eq(0)), () => result.count.store(0, origin.add(own)));
    });
  },
);

/** Cuts an extent into at most that many stretches of whole tiles. Gives nothing where a look-back must serve. */
function planStretches(call: Call, extent: Extent, tiling: Tiling, stretches: number, { bytes }: DType) {
  if (extent.length === 0 || tiling.threads === 1 || extent.length * bytes > call.capabilities.maxBufferBytes)
    return undefined;
  const share = spanOf(tiling) * Math.ceil(extent.length / spanOf(tiling) / stretches);
  const planned = planUnlinked(call, extent, tiling, share)?.[0];
  return planned && { planned, share };
}

/**
 * Has `launch` run the chain over an extent, and leaves what it keeps in `target`. With `tiling.stretches`, no workgroup
 * waits for another: each fills its own part of some scratch, and one more launch joins the parts.
 */
export function collectKept(
  call: Call,
  extent: Extent,
  { stretches, ...tiling }: Tiling,
  { target, count }: { readonly target: DeviceArray; readonly count: IndexArray },
  launch: (planned: ChainLaunch, outlet: Parameter<Outlet>) => void,
): void {
  const result = { target: writer(target), capacity: argument(target.length), count: storageWords(count, "write") };
  const apart = stretches === undefined ? undefined : planStretches(call, extent, tiling, stretches, target.dtype);
  if (apart === undefined) {
    for (const { grid, chain } of planChain(call, extent, tiling, 1))
      launch({ grid: atLeastOneGroup(grid), chain }, intoResult(result));
    return;
  }
  const { planned, share } = apart;
  const [scratch, totals] = [
    call.scratch(target.dtype, extent.length),
    call.scratch(u32, Math.ceil(extent.length / share)),
  ];
  launch(
    planned,
    intoScratch({ scratch: writer(scratch), share: argument(share), totals: storageWords(totals, "write") }),
  );
  joinKernel(
    call,
    { groups: planned.grid.groups, threads: Math.min(2 * tiling.threads, call.capabilities.maxThreads) },
    {
      ...result,
      scratch: reader(scratch),
      length: lengthOf(extent),
      share: argument(share),
      totals: storageWords(totals, "read"),
    },
  );
}
