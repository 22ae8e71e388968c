// One workgroup takes a line through all of its levels, and sorts what it chose, in one launch.
import {
  blockBitonicSort,
  blockBounds,
  blockTake,
  blockTopK,
  bucketBetween,
  sharedItems,
  type Bucket,
  type Key,
  type SharedItems,
} from "@upsweep/block-primitives";
import { precedes } from "@upsweep/collective";
import { itemAt, type Call } from "@upsweep/core";
import {
  defineKernel,
  select,
  word,
  type Builder,
  type Grid,
  type PassedFields,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { forEachSpan } from "../engine/tile-loop.ts";
import type { TopKTuning } from "../tuning/top-k.ts";
import { deliveryOf, type Deliver, type Task, type TopKJob } from "./job.ts";
import { inputKeys, itemsPerThread, keyAt, type Keys } from "./keys.ts";
import type { Line, Lines } from "./lines.ts";
import { LEAST_CHUNK_BITS, type Plan } from "./plan.ts";
import type { Upper } from "./pyramid.ts";
import { pickedAbove, picksAt, placeIn, stageOf, stretchAt, type Stage } from "./stage.ts";

/** How a workgroup selects from a line of its own. */
export interface Solo {
  keys: Keys;
  deliver: Deliver;
  items: number;
  digitBits: number;
  /** The most items that a line may want. Absent where they stay in input order. */
  sortRoom: number | undefined;
}

interface SoloParameters extends Solo {
  lines: Lines;
  upper: Upper | undefined;
}

export const highestWord = (key: Key): U32 => itemAt(key, key.length - 1);

/** Picks chunks from the top level down to level 1. Gives a bucket that holds the line's wanted keys. */
function descend(
  k: Builder,
  { pyramid, keys, picks }: Upper,
  line: Line,
  { items, digitBits }: SoloParameters,
): Bucket {
  const within = k.variable(bucketBetween(keys.words, word(0), word(0)));
  k.for(0, pyramid.depth, (step) => {
    const level = pyramid.depth.sub(step);
    const [stretch, picked] = [stretchAt(pyramid, line, level), pickedAbove(pyramid, picks, line, level)];
    const { candidates, wanted, indexOf } = stageOf(k, { keys, line, stretch, picked, items });
    k.if(step.eq(0), () => within.set(blockBounds(k, candidates)));
    const { high } = blockTopK(k, candidates, { wanted, within: within.get(), digitBits }, (place, position) =>
      picksAt(picks, line, level).store(place, indexOf(position)),
    );
    k.barrier({ storage: true });
    // Each pick is the key of another item, so once there are k of them no wanted key is greater.
    const greatest = select(wanted.eq(line.wanted), highestWord(high), 2 ** 32 - 1);
    within.set(bucketBetween(keys.words, highestWord(within.get().low), greatest));
  });
  return within.get();
}

/** Puts a line's chosen indices in the order of their keys, which are kept beside them if there is room. */
function sortChosen(k: Builder, keys: Keys, line: Line, chosen: Words, count: U32, room: number): void {
  const keyOf = (index: U32): Key => keyAt(keys, placeIn(line, index.min(line.length.sub(1))));
  const keysBeside = (): SharedItems<Key> => {
    const kept = sharedItems(k, "chosenKeys", bucketBetween(keys.words, word(0), word(0)).low, room);
    k.barrier();
    k.for(k.thread, count, (place) => kept.store(place, keyOf(chosen.load(place))), k.threads);
    return kept;
  };
  k.phase(() => {
    const kept = k.freeWords >= room * keys.words ? keysBeside() : undefined;
    const entries: SharedItems<{ index: U32; key: Key }> = {
      load(place) {
        const index = chosen.load(place);
        return { index, key: kept?.load(place) ?? keyOf(index) };
      },
      store(place, { index, key }) {
        chosen.store(place, index);
        kept?.store(place, key);
      },
    };
    blockBitonicSort(k, entries, count, (a, b) => precedes([a.index, ...a.key], [b.index, ...b.key]));
  });
}

/**
 * Keeps up to `room` of the candidates in a bucket, and gives how many there are. The levels above usually leave a
 * bucket with few more than are wanted, and sorting those too is quicker than narrowing it.
 */
function sift(k: Builder, stage: Stage, bucket: Bucket, room: number, keep: (place: U32, index: U32) => void): U32 {
  const { inside } = blockTake(k, stage.candidates, { bucket, wanted: word(room) }, (place, position) =>
    keep(place, stage.indexOf(position)),
  );
  return k.phase(() => {
    const total = k.shared("sifted", 1);
    k.if(k.thread.eq(0), () => total.store(0, inside));
    return total.loadUniform(0);
  });
}

/**
 * Delivers the wanted ones of a line's candidates in the input. `isTight` says that few others are likely to lie
 * `within`. Every thread must call it.
 */
export function finishLine(
  k: Builder,
  solo: Solo,
  line: Line,
  stage: Stage,
  within: Bucket | undefined,
  isTight = false,
): void {
  const { keys, deliver, digitBits, sortRoom } = solo;
  const { candidates, wanted, indexOf } = stage;
  const choose = (take: (place: U32, index: U32) => void): void =>
    void blockTopK(k, candidates, { wanted, within, digitBits }, (place, position) => take(place, indexOf(position)));
  if (sortRoom === undefined) return choose((place, chosen) => deliver(line, place, chosen));

  k.phase(() => {
    const chosen = k.shared("chosen", sortRoom);
    const keep = (place: U32, own: U32): void => chosen.store(place, own);
    const count = k.variable(
      within === undefined || !isTight ? word(sortRoom + 1) : sift(k, stage, within, sortRoom, keep),
    );
    k.if(count.get().gt(sortRoom), () => {
      choose(keep);
      count.set(line.wanted);
    });
    sortChosen(k, keys, line, chosen, count.get(), sortRoom);
    k.for(k.thread, wanted, (place) => deliver(line, place, chosen.load(place)), k.threads);
  });
}

const soloKernel = defineKernel("selectLine", (k, parameters: SoloParameters) => {
  const { keys, lines, upper, items } = parameters;
  forEachSpan(k, lines.count, true, (index) => {
    const line = lines.at(index);
    const within = upper && descend(k, upper, line, parameters);
    const picked = upper && pickedAbove(upper.pyramid, upper.picks, line, word(0));
    finishLine(k, parameters, line, stageOf(k, { keys, line, stretch: line, picked, items }), within, true);
  });
});

export interface SoloShape {
  readonly threads: number;
  readonly words: number;
  readonly digitBits: number;
  /** The most items that the workgroup sorts. */
  readonly sortRoom: number;
}

/** Each takes as many candidates as it sorts. */
const SMALL_SHAPES: readonly SoloShape[] = [
  { threads: 32, words: 4, digitBits: 8, sortRoom: 256 },
  { threads: 64, words: 8, digitBits: 9, sortRoom: 1024 },
];

/** The most candidates that each of the small workgroups takes. */
export const SMALL_LINES = SMALL_SHAPES.map(({ sortRoom }) => sortRoom);

/** The smallest workgroup that suits one of many lines. */
export function shapeFor(candidates: number, { threads, sortRoom }: TopKTuning): SoloShape {
  const small = SMALL_SHAPES.find((shape) => candidates <= shape.sortRoom);
  if (small === undefined) return { threads, words: 2 ** LEAST_CHUNK_BITS, digitBits: 11, sortRoom };
  return { ...small, threads: Math.min(small.threads, threads), sortRoom: Math.min(small.sortRoom, sortRoom) };
}

/** Many lines get workgroups as small as their candidates allow, and a few get the largest. */
export function soloShape({ lines }: TopKJob, { candidates }: Plan, tuning: TopKTuning): SoloShape {
  if (lines.count >= tuning.fillingLines) return shapeFor(candidates, tuning);
  const usual = shapeFor(Infinity, tuning);
  return candidates > usual.threads * usual.words ? { ...usual, threads: tuning.soloThreads } : usual;
}

/** Holds a thread to the registers that the largest workgroup can give it. */
const RESIDENT_THREADS = 1024;

export function soloGrid({ capabilities }: Call, groups: number, { threads }: SoloShape): Grid {
  return {
    groups: Math.min(groups, capabilities.maxGroups),
    threads,
    residentGroups: Math.ceil(RESIDENT_THREADS / threads),
  };
}

/** The parameters that a shape decides. */
export function soloSizes(task: Task, { words, digitBits, sortRoom }: SoloShape) {
  return { items: itemsPerThread(task, words), digitBits, sortRoom: task.sorted ? sortRoom : undefined };
}

/** Up to this k a workgroup takes less room to sort in, so that more of them run at once. */
const FEW_WANTED = 128;

/** A sorted job must want no more of a line than the shape sorts. */
export function selectSolo(call: Call, job: TopKJob, shape: SoloShape, upper: PassedFields<Upper> | undefined): void {
  const { count, lines } = job.lines;
  soloKernel(call, soloGrid(call, count, shape), {
    keys: inputKeys(job),
    lines,
    upper,
    deliver: deliveryOf(job, job.inner),
    ...soloSizes(
      job,
      job.lines.wanted <= FEW_WANTED ? { ...shape, sortRoom: Math.min(shape.sortRoom, FEW_WANTED) } : shape,
    ),
  });
}
