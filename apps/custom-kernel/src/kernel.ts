// Groups each tile's jobs by priority, highest first, and gives every job the time at which it starts.
import {
  blockLoad,
  blockRankBy,
  blockScan,
  blockScatter,
  blockStore,
  forEachGroupTile,
  mapTile,
  subgroupStriped,
  zipTiles,
} from "@upsweep/block-primitives";
import { semigroup, sum, type Readable, type Writable } from "@upsweep/collective";
import { defineKernel, word, type U32 } from "@upsweep/kernel";
import { record, u32 } from "upsweep";

export const Job = record({ id: u32, priority: u32, duration: u32 });
export const Slot = record({ id: u32, start: u32 });

export const [THREADS, ITEMS, PRIORITY_BITS] = [96, 4, 3];

interface Parameters {
  jobs: Readable<typeof Job>;
  slots: Writable<typeof Slot>;
}

export const scheduleKernel = defineKernel("schedule", (k, { jobs, slots }: Parameters) => {
  const layout = subgroupStriped(k, ITEMS);
  forEachGroupTile(k, layout, jobs.length, (range) => {
    const tile = blockLoad(k, layout, jobs, range);
    // The phase frees the bucket offsets, which this kernel does not need.
    const { ranks } = k.phase(() =>
      blockRankBy(k, tile, { digit: (job) => job.priority, bits: PRIORITY_BITS, descending: true, count: range.count }),
    );
    const ordered = blockScatter(k, tile, ranks.items);
    const durations = mapTile(ordered, (job) => job.duration);
    const starts = blockScan(k, durations, semigroup<U32>(sum)).exclusiveFrom(word(0));
    const scheduled = zipTiles(ordered, starts, ({ id }, start) => ({ id, start }));
    blockStore(k, scheduled, slots, range);
  });
});
