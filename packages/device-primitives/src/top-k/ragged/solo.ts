// One workgroup takes a segment down through levels that were built over the whole array, whatever its segments.
//
// At each level the segment has the chunks that lie wholly inside it. Its k best items are under the k best of those,
// or in the two chunks that its ends cut. So these k + 2 are the picks, and the pass over the input knows no segments.
import { blockBounds, blockTopK, bucketBetween, type Bucket } from "@upsweep/block-primitives";
import type { Call } from "@upsweep/core";
import { defineKernel, select, word, type Builder, type PassedFields, type U32, type Words } from "@upsweep/kernel";
import { forEachSpan } from "../../engine/tile-loop.ts";
import { deliveryOf, type Task } from "../job.ts";
import { alignedKeys } from "../keys.ts";
import type { Line, LineList } from "../lines.ts";
import type { Upper } from "../pyramid.ts";
import { finishLine, highestWord, soloGrid, soloSizes, type Solo, type SoloShape } from "../solo.ts";
import { chunkCount, stageOf, stretchAt, type Picked, type Pyramid, type Stage } from "../stage.ts";

/** The chunks that a segment's ends cut. */
export const CUT_CHUNKS = 2;

/** The levels, with two turns of picks for each workgroup. */
export interface SharedLevels extends Upper {
  /** The picks of one turn. */
  readonly pickRoom: U32;
  /** A level with no more of a segment's keys than this is searched whole. */
  readonly fewKeys: U32;
}

interface SegmentParameters extends Solo {
  lines: LineList;
  levels: SharedLevels | undefined;
}

const chunkBitsAt = ({ inputBits, upperBits }: Pyramid, level: U32): U32 => select(level.eq(0), inputBits, upperBits);

/** The level to start from: the lowest at which the segment has few keys, or too few chunks to leave many out. */
function topLevelOf(k: Builder, { pyramid, pickRoom, fewKeys }: SharedLevels, line: Line): U32 {
  const picks = line.wanted.add(CUT_CHUNKS);
  const climb = k.variable({ level: word(0), keys: line.length });
  k.loop(() => {
    const { level, keys } = climb.get();
    const chunks = keys.shr(chunkBitsAt(pyramid, level));
    k.breakIf(level.ge(pyramid.depth).or(picks.gt(pickRoom)).or(keys.le(fewKeys)).or(chunks.shr(1).lt(picks)));
    climb.set({ level: level.add(1), keys: chunks });
  });
  return climb.get().level;
}

/** Picks chunks from the segment's top level down to level 1. No wanted key has a higher word than `greatest`. */
function descend(k: Builder, levels: SharedLevels, line: Line, solo: Solo): { picked: Picked; greatest: U32 } {
  const { pyramid, keys, picks, pickRoom } = levels;
  const top = topLevelOf(k, levels, line);
  const picksAt = (level: U32): Words => picks.from(k.group.mul(2).add(level.and(1)).mul(pickRoom));
  const pickedAbove = (level: U32): Picked => ({
    chunks: picksAt(level.add(1)),
    count: select(level.lt(top), line.wanted.add(CUT_CHUNKS), 0),
    bits: chunkBitsAt(pyramid, level),
  });
  const greatest = k.variable(word(2 ** 32 - 1));
  k.for(0, top, (step) => {
    const level = top.sub(step);
    const bits = pyramid.inputBits.add(level.sub(1).mul(pyramid.upperBits));
    const [begin, end] = [chunkCount(line.start, bits), line.start.add(line.length).shr(bits)];
    const stretch = { ...stretchAt(pyramid, { ...line, index: word(0) }, level), length: end };
    const parts = { keys, line, stretch, skipped: begin, picked: pickedAbove(level), items: solo.items };
    const stage = stageOf(k, parts);
    const chosen = picksAt(level);
    k.barrier({ storage: true });
    k.if(k.thread.eq(0), () => {
      chosen.store(0, begin.sub(1));
      chosen.store(line.wanted.add(1), end);
    });
    const options = { wanted: line.wanted, within: boundsOf(k, stage, greatest.get()), digitBits: solo.digitBits };
    const { high } = blockTopK(k, stage.candidates, options, (place, position) =>
      chosen.store(place.add(1), stage.indexOf(position)),
    );
    k.barrier({ storage: true });
    greatest.set(highestWord(high));
  });
  return { picked: pickedAbove(word(0)), greatest: greatest.get() };
}

/** The cut chunks may hold better keys than any above, so each level finds its own least. */
function boundsOf(k: Builder, { candidates }: Stage, greatest: U32): Bucket {
  const { low, high } = blockBounds(k, candidates);
  return bucketBetween(candidates.words, highestWord(low), highestWord(high).min(greatest));
}

const segmentKernel = defineKernel("selectSegment", (k, parameters: SegmentParameters) => {
  const { keys, lines, levels, items } = parameters;
  forEachSpan(k, lines.count, true, (index) => {
    const line = lines.at(index);
    const above = levels && descend(k, levels, line, parameters);
    const stretch = { start: word(0), length: line.start.add(line.length), stride: line.stride };
    const stage = stageOf(k, { keys, line, stretch, skipped: line.start, picked: above?.picked, items });
    const inLine = { ...stage, indexOf: (position: U32) => stage.indexOf(position).sub(line.start) };
    finishLine(k, parameters, line, inLine, above && boundsOf(k, stage, above.greatest));
  });
});

/** A sorted task must want no more of a segment than the shape sorts. */
export function selectSegments(
  call: Call,
  task: Task,
  groups: number,
  shape: SoloShape,
  parts: PassedFields<Pick<SegmentParameters, "lines" | "levels">>,
): void {
  segmentKernel(call, soloGrid(call, groups, shape), {
    ...parts,
    keys: alignedKeys(task, 0),
    deliver: deliveryOf(task),
    ...soloSizes(task, shape),
  });
}
