// Builds the levels above the input, each by keeping the best key of every chunk of the one below.
import { sharedItems, type Key } from "@upsweep/block-primitives";
import { precedes, range } from "@upsweep/collective";
import { itemAt, roundUp, u32, type Call, type IndexArray } from "@upsweep/core";
import {
  argument,
  defineKernel,
  select,
  storageWords,
  word,
  type Builder,
  type PassedFields,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { fillingGroups, forEachSpan } from "../engine/tile-loop.ts";
import type { TopKTuning } from "../tuning/top-k.ts";
import { keyWords, type Task, type TopKJob } from "./job.ts";
import { inputKeys, itemsPerThread, keyAt, storedKeys, type Keys } from "./keys.ts";
import { equalLines, type Lines } from "./lines.ts";
import { levelLength, type Levels } from "./plan.ts";
import { chunkCount, placeIn, stretchAt, type Pyramid, type Stretch } from "./stage.ts";

interface BestsParameters {
  keys: Keys;
  lines: Lines;
  pyramid: Pyramid;
  /** The level that is read. Absent for the input. */
  from: U32 | undefined;
  bests: Words;
  items: number;
  /** 2^laneBits threads share a chunk. */
  laneBits: U32;
  repeats: boolean;
}

const better = (a: Key, b: Key): Key =>
  a.length === 1 ? [itemAt(a, 0).min(itemAt(b, 0))] : select(precedes(b, a), b, a);

/** The best of one thread's share of a chunk. The lanes take turns, a run at a time. */
function bestOfShare(k: Builder, { keys, items, laneBits }: BestsParameters, chunk: Stretch, lane: U32): Key {
  const run = Math.min(keys.run, items);
  const [step, round] = [word(run).shl(laneBits), word(items).shl(laneBits)];
  const best = k.variable<Key>(range(keys.words).map(() => word(2 ** 32 - 1)));
  const inRounds = chunk.length.and(round.neg());
  const readRound = (offset: U32): void => {
    const first = placeIn(chunk, offset);
    const held = range(items / run).flatMap((turn) => keys.readRun(first.add(step.mul(chunk.stride).mul(turn)), run));
    best.set(held.reduce(better, best.get()));
  };
  const readOne = (offset: U32): void => best.set(better(best.get(), keyAt(keys, placeIn(chunk, offset))));
  k.for(lane.mul(run), inRounds, readRound, round);
  k.for(inRounds.add(lane), chunk.length, readOne, word(1).shl(laneBits));
  return best.get();
}

const bestsKernel = defineKernel("chunkBests", (k, parameters: BestsParameters) => {
  const { lines, pyramid, from, bests, laneBits, repeats } = parameters;
  const level = from?.add(1) ?? word(1);
  const bits = from === undefined ? pyramid.inputBits : pyramid.upperBits;
  const chunksPerLine = stretchAt(pyramid, { ...lines.at(word(0)), length: lines.longest }, level).length;
  const chunks = chunksPerLine.mul(lines.count);
  const [lanes, teamBits] = [word(1).shl(laneBits), word(Math.log2(k.threads)).sub(laneBits)];
  const lane = k.thread.and(lanes.sub(1));

  forEachSpan(k, chunkCount(chunks, teamBits), repeats, (span) => {
    const chunk = span.shl(teamBits).add(k.thread.shr(laneBits));
    const { line, piece } = lines.locate(chunk.min(chunks.sub(1)), chunksPerLine);
    const source = from === undefined ? line : stretchAt(pyramid, line, from);
    const skipped = piece.shl(bits).min(source.length);
    const length = select(chunk.lt(chunks), source.length.sub(skipped).min(word(1).shl(bits)), 0);
    const own = bestOfShare(k, parameters, { start: placeIn(source, skipped), length, stride: source.stride }, lane);
    k.phase(() => {
      const shares = sharedItems(k, "shares", own, k.threads);
      shares.store(k.thread, own);
      k.barrier();
      k.if(lane.eq(0).and(length.ne(0)), () => {
        const best = k.variable(own);
        k.for(1, lanes, (other) => best.set(better(best.get(), shares.load(k.thread.add(other)))));
        const target = bests.from(stretchAt(pyramid, line, level).start.add(piece).mul(own.length));
        best.get().forEach((bits, at) => target.store(at, bits));
      });
    });
  });
});

/** The levels as the kernels that search them receive them. */
export interface Upper {
  readonly pyramid: Pyramid;
  readonly keys: Keys;
  readonly picks: Words;
}

const MOST_LANES = 16;

function roomOf({ lines }: TopKJob, plan: Levels): { first: number; upper: number; line: number } {
  const aligned = (level: number): number => roundUp(levelLength(plan, lines.longest, level), 4);
  return { first: aligned(1), upper: aligned(2), line: aligned(1) + (plan.depth - 1) * aligned(2) };
}

/** The words of scratch for a plan's levels, and for the chunks that are picked in them. */
export function levelWords(job: TopKJob, plan: Levels): { bests: number; picks: number } {
  if (plan.depth === 0) return { bests: 0, picks: 0 };
  return { bests: job.lines.count * roomOf(job, plan).line * keyWords(job.key), picks: 2 * job.lines.output.length };
}

/** Scratch of these sizes, in at most two buffers. */
export function scratchFor(call: Call, { key }: Task, words: { bests: number; picks: number; tables: number }) {
  // In a buffer of their own the levels can be read by wide loads, but a decomposer may need that binding.
  const joined = key.bufferCount > 0 ? words.bests : 0;
  const scratch = call.scratch(u32, joined + words.picks + words.tables);
  return {
    bests: words.bests === 0 ? undefined : joined > 0 ? scratch : call.scratch(u32, words.bests),
    picks: scratch.slice(joined, joined + words.picks),
    tables: scratch.slice(joined + words.picks),
  };
}

/** Builds a plan's levels, in scratch of the sizes that {@link levelWords} gives. `bests` must be aligned. */
export function buildLevels(
  call: Call,
  job: TopKJob,
  plan: Levels,
  tuning: TopKTuning,
  { bests, picks }: { bests: IndexArray; picks: IndexArray },
): PassedFields<Upper> {
  const { count, longest, stride, output, lines } = job.lines;
  const words = keyWords(job.key);
  const room = roomOf(job, plan);
  const pyramid = {
    depth: argument(plan.depth),
    inputBits: argument(plan.inputBits),
    upperBits: argument(plan.upperBits),
    room: { first: argument(room.first), upper: argument(room.upper), line: argument(room.line) },
  };
  const stored = storedKeys({ stored: storageWords(bests, "read"), words });

  let threads = Math.min(tuning.threads, tuning.readThreads ?? Infinity);
  while (threads > 1 && 8 * threads * words > call.capabilities.workgroupBytes) threads /= 2;
  for (const from of range(plan.depth)) {
    const chunk = 2 ** (from === 0 ? plan.inputBits : plan.upperBits);
    // Two lanes or more use the whole of each sector that they load.
    const items = Math.min(itemsPerThread(job, tuning.readWords), chunk / (from === 0 ? 2 : 4));
    // Of columns, neighbouring threads read neighbouring lines instead.
    const lanes = from === 0 && stride > 1 ? 1 : Math.min(chunk / items, threads, MOST_LANES);
    const spans = Math.ceil((count * levelLength(plan, longest, from + 1) * lanes) / threads);
    const repeats = threads === 1 || output.deviceCount !== undefined || spans > call.capabilities.maxGroups;
    bestsKernel(
      call,
      { groups: repeats ? Math.min(spans, fillingGroups(call)) : spans, threads },
      {
        keys: from === 0 ? inputKeys(job) : stored,
        lines: from === 0 || stride === 1 ? lines : equalLines(count, job.keys, output).lines,
        pyramid,
        from: from === 0 ? undefined : argument(from),
        bests: storageWords(bests, "write"),
        items,
        laneBits: argument(Math.log2(lanes)),
        repeats,
      },
    );
  }
  return { pyramid, keys: stored, picks: storageWords(picks, "write") };
}
