// Sorts lines that fit in a workgroup, in one trip through memory. Each gets a team of as few threads as hold it.
import { blockGather, striped, type Tile } from "@upsweep/block-primitives";
import { range, readOne, writeOne } from "@upsweep/collective";
import type { Raw, Reader, Relate, Writer } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { defineKernel, word, type Builder, type U32 } from "@upsweep/kernel";
import { forEachSpan } from "../engine/tile-loop.ts";
import type { Targets } from "../merge/tile.ts";
import type { LineSources } from "./job.ts";
import { offsetsOf, originsByMerging, originsByNetwork, type NetworkOrder, type Seat } from "./team-order.ts";
import type { Lines } from "./tiled-ranges.ts";

/** Lines in classes, each with teams twice as large as the one before. */
export interface TeamWork {
  readonly classes: number;
  /** The first class has teams of 2^laneBits threads. */
  readonly laneBits: U32;
  /** How far apart a line's items are, unless they are neighbours. */
  readonly stride: U32 | undefined;
  linesOf(sizeClass: U32): Lines;
}

interface TeamParameters {
  sources: LineSources;
  /** They may be the sources. */
  targets: Targets;
  order: NetworkOrder | { before: Relate };
  work: TeamWork;
  items: number;
  mostLaneBits: number;
  /** Unset where there is a workgroup for each tile of lines. */
  repeats: boolean;
}

/** With this few items a thread, it has the registers to load the values along with the keys. */
const FEW_ITEMS = 8;

export const teamKernel = defineKernel("sortByTeams", (k, parameters: TeamParameters) => {
  const { work } = parameters;
  const sortClass = (sizeClass: U32): void => {
    const lines = work.linesOf(sizeClass);
    const laneBits = work.laneBits.add(sizeClass);
    const teamBits = word(Math.log2(k.threads)).sub(laneBits);
    const tiles = lines.count.add(word(1).shl(teamBits).sub(1)).shr(teamBits);
    forEachSpan(k, tiles, parameters.repeats, (tile) =>
      sortLines(k, parameters, lines, tile.shl(teamBits), laneBits, teamBits),
    );
  };
  if (work.classes === 1) sortClass(word(0));
  else k.for(0, work.classes, sortClass);
});

function sortLines(
  k: Builder,
  parameters: TeamParameters,
  lines: Lines,
  first: U32,
  laneBits: U32,
  teamBits: U32,
): void {
  const { sources, targets, order, work, items, mostLaneBits } = parameters;
  const split = (bits: U32) => ({ high: k.thread.shr(bits), low: k.thread.and(word(1).shl(bits).sub(1)) });
  // Neighbouring threads take neighbouring items, which for strided lines means interleaved teams.
  const { high, low } = split(work.stride === undefined ? laneBits : teamBits);
  const [team, lane, lowBit] = work.stride === undefined ? [high, low, word(0)] : [low, high, teamBits];
  // Teams past the last line sort it too, and store nothing.
  const { start, count } = lines.at(first.add(team).min(lines.count.sub(1)));
  const seat: Seat = { team, lane, lowBit, laneBits, mostLaneBits, count };

  // Indices are a thread's first plus a step that all threads share, so they need not stay in registers.
  const layout = striped(k, items);
  const stride = work.stride ?? word(1);
  const [own, last] = [start.add(lane.mul(stride)), start.add(count.sub(1).mul(stride))];
  const indexOf = (slot: number): U32 => own.add(stride.shl(laneBits).mul(slot));
  const isFull = count.eq(word(items).shl(laneBits));
  const load = (source: Reader): Tile<Raw> => ({
    layout,
    items: k.choose(
      isFull,
      () => range(items).map((slot) => readOne(source, indexOf(slot))),
      () => range(items).map((slot) => readOne(source, indexOf(slot).min(last))),
    ),
  });
  const loadValues = (): Tile<Raw> | undefined =>
    sources.relative
      ? { layout, items: offsetsOf(seat, items).map((offset) => [offset]) }
      : sources.values && load(sources.values);

  const keys = load(sources.keys);
  const early = items <= FEW_ITEMS ? loadValues() : undefined;
  const origins =
    "before" in order ? originsByMerging(k, keys, seat, order.before) : originsByNetwork(k, keys, seat, order);
  const values = early ?? loadValues();
  const moves: { target: Writer; tile: Tile<Raw> }[] = [];
  if (targets.keys !== undefined) moves.push({ target: targets.keys, tile: blockGather(k, keys, origins) });
  if (targets.values !== undefined && values !== undefined)
    moves.push({ target: targets.values, tile: blockGather(k, values, origins) });

  k.barrier({ storage: true });
  const store = (slot: number): void =>
    moves.forEach(({ target, tile }) => writeOne(target, indexOf(slot), itemAt(tile.items, slot)));
  k.if(first.add(team).lt(lines.count), () =>
    k.if(
      isFull,
      () => range(items).forEach(store),
      () => offsetsOf(seat, items).forEach((offset, slot) => k.if(offset.lt(count), () => store(slot))),
    ),
  );
}
