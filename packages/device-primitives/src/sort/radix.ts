// Chooses how to radix sort a job: in one tile or a few, by passes, or through indices where items are large.
import {
  range,
  reader,
  resolveRadixKey,
  writer,
  type KeyEncoder,
  type RadixKey,
  type Reader,
} from "@upsweep/collective";
import { itemAt, u32, wordCount, type Call, type DeviceArray } from "@upsweep/core";
import { defineParameter } from "@upsweep/kernel";
import { zeroedScratch } from "../engine/clear.ts";
import { transfer } from "../engine/copy.ts";
import { gathered } from "../engine/gathered.ts";
import { radixTuning, type RadixTuning } from "../tuning/radix.ts";
import { BINS, placesOf } from "./digits.ts";
import { sortFewTiles } from "./few-tiles.ts";
import { sortGrouped } from "./grouped.ts";
import { isGrouped, payloadReader, wordsMoved, type LineJob, type Payload, type SortJob, type Spares } from "./job.ts";
import { oneTileCapacity, sortEachTile } from "./tiles.ts";
import { sortByPasses, sortLinesByPasses } from "./passes.ts";
import type { LongLines } from "./tiled-ranges.ts";

/** Past this, moving an index in each pass and the item once at the end is less work. */
const MOST_WORDS_MOVED = 4;

/** Whether the passes carry the items themselves. */
export function sortsDirectly(call: Call, words: number, key: RadixKey): boolean {
  return key.bits > 0 && words <= MOST_WORDS_MOVED && 4 * BINS * placesOf(key) <= call.capabilities.workgroupBytes;
}

function tuningOf(call: Call, job: SortJob): RadixTuning {
  const [words, keyWords] = [wordsMoved(job), wordCount(job.keys.dtype)];
  return radixTuning(call, words, Math.max(keyWords, words - keyWords));
}

/** Whether a sort has read all of its input before it writes its result. */
export function radixReadsFirst(call: Call, job: SortJob, key: RadixKey): boolean {
  const words = wordsMoved(job);
  const isOneTile = !isGrouped(job.grouping) && job.extent.length <= oneTileCapacity(tuningOf(call, job));
  return sortsDirectly(call, words, key) && (placesOf(key) % 2 === 0 || isOneTile);
}

/** Sorts stably. The result must not overlap the input unless {@link radixReadsFirst} holds. */
export function radixSort(call: Call, job: SortJob, key: RadixKey): void {
  if (job.extent.length === 0) return;
  if (sortsDirectly(call, wordsMoved(job), key)) sortDirectly(call, job, key);
  else permute(call, job, sortedIndices(call, job, key));
}

/** Carries the items themselves through every pass. The array must not be empty, nor the key. */
export function sortDirectly(call: Call, job: SortJob, key: RadixKey, spares?: Spares): void {
  const tuning = tuningOf(call, job);
  const sortLong = (part: LineJob, lines: LongLines, own?: Spares): void =>
    sortLinesByPasses(call, part, key, tuning, lines, own);
  if (isGrouped(job.grouping))
    sortGrouped(call, job, job.grouping, { order: key, endsInInput: placesOf(key) % 2 === 0, sortLong }, spares);
  else if (job.extent.length <= oneTileCapacity(tuning)) sortEachTile(call, job, key, tuning);
  else if (job.extent.length <= Math.min(tuning.fewTiles, call.capabilities.maxGroups) * oneTileCapacity(tuning))
    sortFewTiles(call, job, key, tuning, spares);
  else sortByPasses(call, job, key, tuning, spares);
}

const keyWord = defineParameter(
  (_, { keys, encoder, at }: { keys: Reader; encoder: KeyEncoder; at: number }): Reader => ({
    dtype: u32,
    readRun: (index, count) => keys.readRun(index, count).map((raw) => [itemAt(encoder(raw), at)]),
  }),
);

/** Sorts indices by each word of the key in turn, from the lowest. */
function sortedIndices(call: Call, { extent, grouping, keys }: SortJob, key: RadixKey): Payload {
  if (key.bits === 0) return "indices";
  const [words, order] = [call.scratch(u32, extent.length), call.scratch(u32, extent.length)];
  const spares = { keys: call.scratch(u32, extent.length), values: call.scratch(u32, extent.length) };
  const wholeWord = resolveRadixKey(call, u32, {});
  for (const at of range(Math.ceil(key.bits / 32))) {
    const source = at === 0 ? "indices" : order;
    const inOrder = gathered({ items: reader(keys), indices: payloadReader(source) });
    transfer(call, extent, keyWord({ keys: inOrder, encoder: key.encoder, at }), writer(words), [words], { cost: 64 });
    sortDirectly(
      call,
      { extent, grouping, keys: words, sortedKeys: words, values: { source, target: order } },
      wholeWord,
      spares,
    );
  }
  return order;
}

/** Each item's index in its own line, which is what a stable sort of equal keys gives. */
function relativeIndices(call: Call, { extent, grouping }: SortJob): DeviceArray {
  const values = { source: "indices", target: call.scratch(u32, extent.length), relative: true } as const;
  const keys = zeroedScratch(call, extent.length);
  sortDirectly(
    call,
    { extent, grouping, keys, sortedKeys: undefined, values },
    resolveRadixKey(call, u32, { bits: [0, 1] }),
  );
  return values.target;
}

/** Writes a job's results, given the index in the whole array that each came from. */
export function permute(call: Call, job: SortJob, order: Payload): void {
  const { extent, keys, sortedKeys, values } = job;
  const move = (source: Payload, target: DeviceArray): void =>
    transfer(call, extent, gathered({ items: payloadReader(source), indices: payloadReader(order) }), writer(target), [
      target,
    ]);
  if (sortedKeys !== undefined) move(keys, sortedKeys);
  if (values !== undefined) move(values.relative === true ? relativeIndices(call, job) : values.source, values.target);
}
