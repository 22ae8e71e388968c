// A tile: the items that a workgroup holds in registers, and which thread holds which.
import { itemAt, UpsweepError } from "@upsweep/core";
import { range } from "@upsweep/collective";
import { select, word, type Builder, type U32 } from "@upsweep/kernel";

/**
 * Where each thread's items lie in the tile. The threads form teams of `lanes`, and each team holds one
 * contiguous part. Within it the lanes take turns, `run` consecutive items at a time.
 */
export class TileLayout {
  /** The items that one thread holds. */
  readonly items: number;
  /** The consecutive items that a lane holds at a time. */
  readonly run: number;
  /** The threads in a team. */
  readonly lanes: number;
  /** The items in the tile. */
  readonly size: number;
  /** The index of this thread's team. */
  readonly team: U32;
  /** This thread's index in its team. */
  readonly lane: U32;
  readonly #first: U32;

  constructor(k: Builder, items: number, run: number, lanes: number) {
    if (![items, run, lanes].every((count) => Number.isInteger(count) && count > 0)) {
      throw new UpsweepError(
        "argument",
        `A tile's items (${items}), run (${run}) and lanes (${lanes}) must be whole numbers from 1 up.`,
      );
    }
    if (items % run !== 0 || k.threads % lanes !== 0) {
      throw new UpsweepError(
        "argument",
        `A tile's run (${run}) must divide its items (${items}), and its lanes (${lanes}) the threads (${k.threads}).`,
      );
    }
    this.items = items;
    this.run = run;
    this.lanes = lanes;
    this.size = k.threads * items;
    this.team = lanes === k.threads ? word(0) : k.thread.div(lanes);
    this.lane = lanes === 1 ? word(0) : k.thread.rem(lanes);
    this.#first = this.team.mul(lanes * items).add(this.lane.mul(run));
  }

  /** The place in the tile of this thread's item number `slot`. It rises with the slot. */
  position(slot: number): U32 {
    return this.#first.add(this.offset(slot));
  }

  /** How far an item lies after the same thread's first one. */
  offset(slot: number): number {
    return (slot - (slot % this.run)) * this.lanes + (slot % this.run);
  }

  /** Whether each thread's items are consecutive. */
  get isBlocked(): boolean {
    return this.run === this.items || this.lanes === 1;
  }

  /** Whether every thread has the same positions in both layouts. */
  matches(other: TileLayout): boolean {
    const interleavesAlike = this.run === other.run && this.lanes === other.lanes;
    return this.items === other.items && (interleavesAlike || (this.isBlocked && other.isBlocked));
  }

  /** The slot at which each of a thread's runs starts. */
  get runStarts(): number[] {
    return range(this.items / this.run).map((row) => row * this.run);
  }
}

/** One thread's items of a tile. */
export interface Tile<T> {
  readonly layout: TileLayout;
  readonly items: readonly T[];
}

/** Each thread holds consecutive items. */
export function blocked(k: Builder, items: number): TileLayout {
  return new TileLayout(k, items, items, k.subgroup?.width ?? 1);
}

/** Consecutive threads hold consecutive runs, across the whole workgroup. */
export function striped(k: Builder, items: number, run = 1): TileLayout {
  return new TileLayout(k, items, run, k.threads);
}

/** Striped within each subgroup, which both memory and scans like. Without subgroups it is blocked. */
export function subgroupStriped(k: Builder, items: number, run = 1): TileLayout {
  return new TileLayout(k, items, run, k.subgroup?.width ?? 1);
}

/** The tile of each item's own position. */
export function positionsOf(layout: TileLayout): Tile<U32> {
  return { layout, items: range(layout.items).map((slot) => layout.position(slot)) };
}

/** Joins two tiles of one layout item by item, such as keys and their values. */
export function zipTiles<A, B, Joined>(first: Tile<A>, second: Tile<B>, join: (a: A, b: B) => Joined): Tile<Joined> {
  if (!first.layout.matches(second.layout)) {
    throw new UpsweepError("argument", "zipTiles: the tiles have different layouts. Use blockExchange on one first.");
  }
  return mapTile(first, (item, slot) => join(item, itemAt(second.items, slot)));
}

/** A tile of the same layout, with each of this thread's items replaced. */
export function mapTile<T, U>({ layout, items }: Tile<T>, map: (item: T, slot: number) => U): Tile<U> {
  return { layout, items: items.map(map) };
}

/** The tile with `padding` in place of its items from `count` on. A full tile costs nothing. */
export function padTile(k: Builder, { layout, items }: Tile<U32>, count: U32, padding: U32): Tile<U32> {
  const padded = k.variable(items);
  k.if(count.ne(layout.size), () => {
    const left = count.sub(layout.position(0).min(count));
    padded.set(items.map((item, slot) => select(left.gt(layout.offset(slot)), item, padding)));
  });
  return { layout, items: padded.get() };
}

/** A thread's runs of consecutive items. */
export function runsOf<T>({ layout, items }: Tile<T>): T[][] {
  return layout.runStarts.map((slot) => items.slice(slot, slot + layout.run));
}
