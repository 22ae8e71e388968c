// Which range of the array each tile of a pass belongs to. The kernels know of no other way to find out.
import type { TileRange } from "@upsweep/block-primitives";
import { lengthOf, type Extent } from "@upsweep/collective";
import { itemAt, u32, type Call } from "@upsweep/core";
import { argument, defineKernel, defineParameter, storageWords, word } from "@upsweep/kernel";
import type { Parameter, U32, Words } from "@upsweep/kernel";
import { zeroWords } from "../engine/clear.ts";
import { forEachSpan, itemGrid, partOf, shareSpans, spanCount, wholeRange, type Sharing } from "../engine/tile-loop.ts";
import type { Ranges } from "../grouping/ranges.ts";

/** Ranges that are each sorted by themselves. None is empty, and `at` needs an index below `count`. */
export type Lines = Pick<Ranges, "count" | "at">;

/** A tile, and the line that it is a part of. */
export interface LocatedTile {
  readonly range: TileRange;
  readonly line: TileRange;
  /** The line's place among the lines. */
  readonly lineNumber: U32;
  /** The line's first tile. Its others follow. */
  readonly firstTile: U32;
}

/** Lines that are cut into tiles, all full but the last of each. */
export interface TiledRanges {
  readonly count: U32;
  /** The items of the longest line. */
  readonly longest: U32;
  locate(tile: U32): LocatedTile;
}

/** What the host knows of {@link TiledRanges}. */
export interface Tiled extends Sharing {
  readonly tiles: Extent;
  readonly ranges: Parameter<TiledRanges>;
}

/** Lines that take the whole device, in passes through memory. */
export interface LongLines {
  readonly lines: Extent;
  /** No line is longer. */
  readonly longest: number;
  cut(size: number): Tiled;
}

function located(tile: U32, size: number, owner: Omit<LocatedTile, "range">): LocatedTile {
  return { ...owner, range: partOf(owner.line, size, tile.sub(owner.firstTile)) };
}

/** The tiles of an array that is one line. */
export function tilesOfWhole(length: U32, size: number): TiledRanges {
  const owner = { line: wholeRange(length), lineNumber: word(0), firstTile: word(0) };
  return { count: spanCount(length, size), longest: length, locate: (tile) => located(tile, size, owner) };
}

const wholeTiles = defineParameter((_, { length, size }: { length: U32; size: number }) => tilesOfWhole(length, size));

const onHost = (length: number): Extent => ({ length, deviceCount: undefined });

/** An array as one line. */
export function wholeLine(call: Call, extent: Extent): LongLines {
  return {
    lines: onHost(1),
    longest: extent.length,
    cut: (size) => ({
      ...shareSpans(call, extent, size),
      tiles: onHost(Math.ceil(extent.length / size)),
      ranges: wholeTiles({ length: lengthOf(extent), size }),
    }),
  };
}

const rowTiles = defineParameter((_, { rows, length, size }: { rows: U32; length: U32; size: number }): TiledRanges => {
  const perRow = spanCount(length, size);
  return {
    count: rows.mul(perRow),
    longest: length,
    locate(tile) {
      const row = tile.div(perRow);
      const line = { start: row.mul(length), count: length };
      return located(tile, size, { line, lineNumber: row, firstTile: row.mul(perRow) });
    },
  };
});

/** Rows of one length that follow each other. */
export function longRows(call: Call, rows: number, length: number): LongLines {
  return {
    lines: onHost(rows),
    longest: length,
    cut(size) {
      const tiles = onHost(rows * Math.ceil(length / size));
      const ranges = rowTiles({ rows: argument(rows), length: argument(length), size });
      return { ...shareSpans(call, tiles, 1), tiles, ranges };
    },
  };
}

// A table has this header, then four words for each tile, so that one load tells all about it.
const [TILES_AT, LONGEST_AT, ENTRY_WORDS] = [0, 1, 4];
const entryOf = (tile: U32): U32 => tile.add(1).mul(ENTRY_WORDS);

const cutKernel = defineKernel(
  "cutLines",
  (k, { lines, size, table }: { lines: Lines; size: number; table: Words }) => {
    const claimed = k.shared("firstTile", 1);
    forEachSpan(k, lines.count, true, (lineNumber) => {
      const { start, count } = lines.at(lineNumber);
      const tiles = spanCount(count, size);
      k.if(k.thread.eq(0), () => {
        claimed.store(0, table.atomic("add", TILES_AT, tiles));
        table.atomic("max", LONGEST_AT, count);
      });
      const first = claimed.loadUniform(0);
      const describe = (part: U32): void =>
        table.storeWide(entryOf(first.add(part)), [start, count, lineNumber, first]);
      k.for(k.thread, tiles, describe, k.threads);
    });
  },
);

const listedTiles = defineParameter((_, { table, size }: { table: Words; size: number }): TiledRanges => ({
  count: table.load(TILES_AT),
  longest: table.load(LONGEST_AT),
  locate(tile) {
    const entry = table.loadWide(entryOf(tile), ENTRY_WORDS);
    const line = { start: itemAt(entry, 0), count: itemAt(entry, 1) };
    return located(tile, size, { line, lineNumber: itemAt(entry, 2), firstTile: itemAt(entry, 3) });
  },
}));

/** Lines that only the device knows, which have at most `items` items in all. */
export function longListed(call: Call, list: Parameter<Lines>, lines: Extent, items: number): LongLines {
  return {
    lines,
    longest: items,
    cut(size) {
      const length = Math.floor(items / size) + lines.length;
      const table = call.scratch(u32, ENTRY_WORDS * (length + 1));
      zeroWords(call, table, ENTRY_WORDS);
      const grid = { groups: shareSpans(call, lines, 1).groups, threads: itemGrid(call, 1).threads };
      cutKernel(call, grid, { lines: list, size, table: storageWords(table, "write") });
      const tiles = { length, deviceCount: { cell: table.slice(TILES_AT, TILES_AT + 1), checked: true } };
      return {
        ...shareSpans(call, tiles, 1),
        tiles,
        ranges: listedTiles({ table: storageWords(table, "read"), size }),
      };
    },
  };
}
