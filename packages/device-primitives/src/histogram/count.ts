// The pass over the input. Each workgroup counts one stretch of it, and adds its counts to the result.
import {
  blockHistogram,
  blockSparseHistogram,
  directHistogram,
  striped,
  type BlockHistogram,
  type HistogramRoom,
  type Maybe,
} from "@upsweep/block-primitives";
import {
  lengthOf,
  range,
  reader,
  readOne,
  scalarsOf,
  unpack,
  type Extent,
  type Raw,
  type Reader,
} from "@upsweep/collective";
import type { Call, DeviceArray } from "@upsweep/core";
import { argument, defineKernel, storageWords, word, type Builder, type U32, type Words } from "@upsweep/kernel";
import { spanCount } from "../engine/tile-loop.ts";
import { fitTiling } from "../engine/tiling.ts";
import { binsTuning, type BinsTuning } from "../tuning/bins.ts";
import type { Binner, Binning } from "./binner.ts";

interface CountParameters {
  source: Reader;
  length: U32;
  binner: Binner;
  /** The counts from the binner's first bin on, and how many of them there are. */
  totals: Words;
  totalCount: U32;
  /** The bins of each channel or field. */
  bins: U32;
  channels: number;
  items: number;
  run: number;
  room: HistogramRoom | undefined;
  /** Of the counters for frequent bins, where there is no room for all. */
  sparseBits: number;
}

function histogramOf(k: Builder, { totals, totalCount, room, sparseBits }: CountParameters): BlockHistogram {
  if (room !== undefined) return blockHistogram(k, totals, totalCount, room);
  return k.threads === 1 ? directHistogram(k, totals) : blockSparseHistogram(k, totals, sparseBits);
}

/** The items whose bins a thread finds together. Counting those before it finds more saves registers. */
const BATCH = 4;

const countKernel = defineKernel("countBins", (k, parameters: CountParameters) => {
  const { source, length, binner, bins, channels, items, run } = parameters;
  const histogram = histogramOf(k, parameters);
  const binsOf = (held: readonly Raw[], channelAt: (slot: number) => U32): Maybe<U32>[] => {
    const scalars = held.flatMap((raw) => scalarsOf(unpack(source.dtype, raw)));
    const fields = scalars.length / held.length;
    return binner(scalars).map(({ present, value }, at) => {
      const row = channelAt(Math.floor(at / fields)).add(at % fields);
      return { present, value: value.add(row.mul(bins)) };
    });
  };
  const channelOf = (index: U32): U32 => (channels === 1 ? word(0) : index.rem(channels));

  const layout = striped(k, items, run);
  const tiles = length.div(layout.size);
  const share = spanCount(tiles, k.groupCount);
  const firstTile = k.group.mul(share);
  k.for(firstTile, firstTile.add(share).min(tiles), (tile) => {
    const first = tile.mul(layout.size).add(layout.position(0));
    const held = layout.runStarts.flatMap((slot) => source.readRun(first.add(layout.offset(slot)), run));
    const batchFrom = (from: number): Maybe<U32>[] =>
      binsOf(held.slice(from, from + BATCH), (slot) => channelOf(first.add(layout.offset(from + slot) % channels)));
    const batches = range(Math.ceil(items / BATCH)).map((batch) => batch * BATCH);
    if (parameters.room === undefined) histogram.add(batches.flatMap(batchFrom));
    else for (const from of batches) histogram.add(batchFrom(from));
  });

  const addRest = (start: U32): void => {
    const index = start.add(k.thread);
    const found = binsOf([readOne(source, index.min(length.sub(1)))], () => channelOf(index));
    histogram.add(found.map(({ present, value }) => ({ present: present.and(index.lt(length)), value })));
  };
  k.for(tiles.mul(layout.size).add(k.group.mul(k.threads)), length, addRest, k.groupCount.mul(k.threads));
  histogram.finish();
});

/** Sizes are powers of two, or the most, so that few kernels serve all numbers of bins. */
function roomFor(bins: number, { counterWords, copies: mostCopies }: BinsTuning): HistogramRoom | undefined {
  if (bins > counterWords) return undefined;
  const copies = Math.min(mostCopies, 2 ** Math.floor(Math.log2(counterWords / bins)));
  const words = 2 ** Math.ceil(Math.log2(Math.max(bins * copies, 1024))) + copies;
  return { copies, words: Math.min(words, counterWords), hasSpare: (bins + 1) * copies <= counterWords };
}

/** What is counted, and where. */
export interface CountJob {
  readonly source: DeviceArray;
  readonly extent: Extent;
  /** Zeros, `bins` for each of the channels, or for each of a record's fields. */
  readonly counts: DeviceArray;
  readonly bins: number;
  readonly channels: number;
}

const STATEMENTS_PER_SCALAR = 20;
const MOST_SPARSE_BITS = 11;

export function countBins(call: Call, job: CountJob, { firstBin, binner }: Binning): void {
  const { source, extent, counts, bins, channels } = job;
  const tuning = binsTuning(call, counts.length - firstBin);
  const cost = (STATEMENTS_PER_SCALAR * counts.length) / (bins * channels);
  const { threads, items, run } = fitTiling(call, { ...tuning, rounds: 1, patience: 0 }, [source], { cost });
  const totals = counts.reshape([counts.length]).slice(firstBin);
  const groups = Math.min(Math.ceil(extent.length / (threads * items)), tuning.groups, call.capabilities.maxGroups);
  countKernel(
    call,
    { groups, threads, residentGroups: tuning.residentGroups },
    {
      source: reader(source),
      length: lengthOf(extent),
      binner,
      totals: storageWords(totals, "write"),
      totalCount: argument(totals.length),
      bins: argument(bins),
      channels,
      items,
      run,
      room: roomFor(totals.length, tuning),
      sparseBits: Math.min(Math.max(Math.floor(Math.log2(tuning.counterWords / 2)), 1), MOST_SPARSE_BITS),
    },
  );
}
