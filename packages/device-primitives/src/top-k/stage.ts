// One level of one line as a kernel sees it: where its keys are, and which of them are candidates.
import type { Candidates } from "@upsweep/block-primitives";
import { range } from "@upsweep/collective";
import { select, word, type Builder, type U32, type Words } from "@upsweep/kernel";
import { keyAt, type Keys } from "./keys.ts";
import type { Line } from "./lines.ts";

/** The levels above the input, which `plan.ts` describes. */
export interface Pyramid {
  readonly depth: U32;
  readonly inputBits: U32;
  readonly upperBits: U32;
  /** The room for keys in a line's level 1, in each higher level, and in all of them. */
  readonly room: { readonly first: U32; readonly upper: U32; readonly line: U32 };
}

/** Where a line's keys lie at some level. */
export interface Stretch {
  readonly start: U32;
  readonly length: U32;
  readonly stride: U32;
}

/** Where a stretch's key at an index is. */
export function placeIn({ start, stride }: Stretch, index: U32): U32 {
  return start.add(index.mul(stride));
}

/** How many chunks of 2^bits cover a length. A division here would cost a thread as much as several keys do. */
export function chunkCount(length: U32, bits: U32): U32 {
  return length.add(word(1).shl(bits).sub(1)).shr(bits);
}

/** A line's keys at a level from 1 up. */
export function stretchAt({ inputBits, upperBits, room }: Pyramid, line: Line, level: U32): Stretch {
  const offset = select(level.eq(1), 0, room.first.add(level.sub(2).mul(room.upper)));
  const bits = inputBits.add(level.sub(1).mul(upperBits)).min(31);
  return { start: line.index.mul(room.line).add(offset), length: chunkCount(line.length, bits), stride: word(1) };
}

/** The chunks that were picked at the level above, in ascending order. */
export interface Picked {
  readonly chunks: Words;
  /** Zero at the top level, where every key is a candidate. */
  readonly count: U32;
  /** A chunk has 2^bits keys. */
  readonly bits: U32;
}

/** The words of scratch in which a line keeps what it picked at a level. Neighbouring levels take turns. */
export function picksAt(picks: Words, line: Line, level: U32): Words {
  return picks.from(line.output.mul(2).add(level.and(1).mul(line.wanted)));
}

/** What narrows the search at `level`. */
export function pickedAbove(pyramid: Pyramid, picks: Words, line: Line, level: U32): Picked {
  const above = level.add(1);
  return {
    chunks: picksAt(picks, line, above),
    count: select(level.lt(pyramid.depth), stretchAt(pyramid, line, above).length.min(line.wanted), 0),
    bits: select(level.eq(0), pyramid.inputBits, pyramid.upperBits),
  };
}

export interface Stage {
  readonly candidates: Candidates;
  readonly wanted: U32;
  /** A candidate's index in its level of the line. */
  indexOf(position: U32): U32;
}

export interface StageParts {
  readonly keys: Keys;
  readonly line: Line;
  readonly stretch: Stretch;
  /** The stretch's first keys that are not the line's. Indices count them all the same. */
  readonly skipped?: U32;
  readonly picked: Picked | undefined;
  readonly items: number;
}

export function stageOf(k: Builder, { keys, line, stretch, skipped, picked, items }: StageParts): Stage {
  const { length, stride } = stretch;
  const indexOf = (position: U32): U32 => {
    if (picked === undefined) return position;
    const { chunks, count, bits } = picked;
    const inChunk = position.and(word(1).shl(bits).sub(1));
    return k.choose(
      count.eq(0),
      () => position,
      () => chunks.load(position.shr(bits)).shl(bits).or(inChunk),
    );
  };
  const run = Math.min(keys.run, items);
  const candidates: Candidates = {
    begin: skipped === undefined ? word(0) : select((picked?.count ?? word(0)).eq(0), skipped.and(2 ** 32 - items), 0),
    end: picked === undefined ? length : select(picked.count.eq(0), length, picked.count.shl(picked.bits)),
    words: keys.words,
    items,
    visit(position, body) {
      const index = indexOf(position);
      const [first, left] = [placeIn(stretch, index), length.max(index).sub(index)];
      const firstSlot = skipped?.max(index).sub(index) ?? word(0);
      k.if(
        left.ge(items).and(firstSlot.eq(0)),
        () =>
          range(items / run)
            .flatMap((turn) => keys.readRun(first.add(stride.mul(turn * run)), run))
            .forEach((key, slot) => body(key, word(slot))),
        () =>
          k.for(firstSlot, skipped === undefined ? left : left.min(items), (slot) =>
            body(keyAt(keys, first.add(slot.mul(stride))), slot),
          ),
      );
    },
  };
  return { candidates, wanted: line.wanted.min(length.sub(skipped ?? 0)), indexOf };
}
