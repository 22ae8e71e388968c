// What the workgroups that search one level together share, and which candidates each of them has.
import { bucketBetween, type Bucket } from "@upsweep/block-primitives";
import { itemAt } from "@upsweep/core";
import { mapWords, word, wordsOf, type Builder, type U32, type Words } from "@upsweep/kernel";
import { spanCount } from "../engine/tile-loop.ts";
import type { Keys } from "./keys.ts";
import type { Line } from "./lines.ts";
import type { Upper } from "./pyramid.ts";
import { pickedAbove, stageOf, stretchAt, type Stage } from "./stage.ts";

export const DIGIT_BITS = 11;
export const BINS = 2 ** DIGIT_BITS;

/** A line, and the workgroups that take its spans. */
export interface Share {
  readonly line: Line;
  /** Which {@link Table} they share. */
  readonly table: U32;
  readonly firstGroup: U32;
  readonly spans: U32;
}

/** How the workgroups of a launch share the lines. A group or a table that is left over has an empty line. */
export interface Shares {
  readonly tableCount: U32;
  ofGroup(group: U32): Share;
  ofTable(table: U32): Share;
}

/** The search of one level. */
export interface Search {
  shares: Shares;
  upper: Upper | undefined;
  keys: Keys;
  /** Absent for the input. */
  level: U32 | undefined;
  keyBits: number;
  items: number;
  /** Every {@link Table}, then the tallies of every workgroup. */
  tables: Words;
}

/** What a line's spans share. All zeros is the start of a search. */
export interface Table {
  readonly counters: Words;
  readonly settled: Words;
  /** Two words for each span. */
  readonly tallies: Words;
  bucket(): Bucket;
  setBucket(bucket: Bucket): void;
}

/** The words of a table without its tallies. */
export const tableWords = (words: number): number => BINS + 2 * words + 2;

export function tableOf({ tables, keys, keyBits, shares }: Search, { table, firstGroup }: Share): Table {
  const { words } = keys;
  const counters = tables.from(table.mul(tableWords(words)));
  const widest = bucketBetween(words, word(0), word(2 ** (keyBits - 32 * (words - 1)) - 1));
  const changes = counters.from(BINS + 1);
  return {
    counters,
    settled: counters.from(BINS),
    tallies: tables.from(shares.tableCount.mul(tableWords(words)).add(firstGroup.mul(2))),
    bucket: () => mapWords(widest, (bits, at) => bits.xor(changes.load(at))),
    setBucket: (bucket) =>
      wordsOf(bucket).forEach((bits, at) => changes.store(at, bits.xor(itemAt(wordsOf(widest), at)))),
  };
}

/** A whole level of a line. */
export function lineStage(k: Builder, { upper, keys, level, items }: Search, line: Line): Stage {
  const stretch = upper && level ? stretchAt(upper.pyramid, line, level) : line;
  const picked = upper && pickedAbove(upper.pyramid, upper.picks, line, level ?? word(0));
  return stageOf(k, { keys, line, stretch, picked, items });
}

/** This workgroup's span. Spans are whole tiles and follow the real length, so the last may have no candidates. */
export function ownSpan(k: Builder, search: Search): Stage & { line: Line; span: U32; table: Table } {
  const share = search.shares.ofGroup(k.group);
  const [line, piece] = [share.line, k.group.sub(share.firstGroup)];
  const stage = lineStage(k, search, line);
  const { end } = stage.candidates;
  const tile = k.threads * search.items;
  const size = spanCount(spanCount(end, tile), share.spans).mul(tile);
  const begin = piece.mul(size).min(end);
  const candidates = { ...stage.candidates, begin, end: begin.add(size).min(end) };
  return { ...stage, candidates, line, span: piece, table: tableOf(search, share) };
}
