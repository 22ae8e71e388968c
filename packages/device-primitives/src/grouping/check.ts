// The kernels that check segments on the device and copy them to the table that all other kernels read.
import { range, readOne, type Reader } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { defineKernel, type Raise, type U32, type Words } from "@upsweep/kernel";
import { forEachItem } from "../engine/tile-loop.ts";
import { hasBeginWithin, markBegin } from "./overlap.ts";
import { TABLE, type Table } from "./ranges.ts";

/** Its marks lie after the table's header. */
interface OverlapCheck {
  capacity: U32;
  overlapping: Raise;
}

interface CheckParameters {
  begins: Reader;
  /** Absent for offsets, where each segment ends at the next begin. */
  ends: Reader | undefined;
  /** The items of `begins`. */
  entries: U32;
  length: U32;
  table: Table;
  /** Where the results' count goes, if it is not that of `begins`. */
  resultCount: Words | undefined;
  /** Set where one workgroup does it all, on a table that was not cleared. */
  clears: boolean;
  descending: Raise;
  pastEnd: Raise;
  overlap: OverlapCheck | undefined;
}

function refuse({ words }: Table, raise: Raise, first: U32, second: U32): void {
  words.atomicStore(TABLE.refused, 1);
  raise(first, second);
}

export const checkKernel = defineKernel("checkSegments", (k, parameters: CheckParameters) => {
  const { begins, ends, entries, length, table, resultCount, clears, descending, pastEnd, overlap } = parameters;
  const count = ends === undefined ? entries.max(1).sub(1) : entries;
  k.if(k.group.or(k.thread).eq(0), () => {
    if (clears) range(TABLE.header).forEach((index) => table.words.store(index, 0));
    table.words.store(TABLE.count, count);
    table.words.store(TABLE.length, length);
    resultCount?.store(0, count);
  });
  if (clears) k.barrier({ storage: true });
  forEachItem(k, entries, (index) => {
    const begin = itemAt(readOne(begins, index), 0);
    const end = itemAt(ends === undefined ? readOne(begins, index.add(1).min(count)) : readOne(ends, index), 0);
    table.words.store(table.begins.add(index), begin);
    if (ends !== undefined) table.words.store(table.ends.add(index), end);
    const isInside = begin.max(end).le(length);
    k.if(isInside.not(), () => refuse(table, pastEnd, begin.max(end), length));
    k.if(isInside.and(end.lt(begin)), () => refuse(table, descending, begin, end));
    if (overlap === undefined) return;
    k.if(isInside.and(begin.lt(end)), () => {
      const marks = { words: table.words.from(TABLE.header), capacity: overlap.capacity };
      k.if(markBegin(k, marks, begin), () => refuse(table, overlap.overlapping, begin, end));
    });
  });
});

export const overlapKernel = defineKernel("checkOverlap", (k, parameters: { table: Table; overlap: OverlapCheck }) => {
  const { table, overlap } = parameters;
  const { words } = table;
  forEachItem(k, words.load(TABLE.count), (index) => {
    const [begin, end] = [words.load(table.begins.add(index)), words.load(table.ends.add(index))];
    k.if(begin.lt(end).and(end.le(overlap.capacity)), () => {
      const marks = { words: words.from(TABLE.header), capacity: overlap.capacity };
      k.if(hasBeginWithin(k, marks, begin.add(1), end), () => refuse(table, overlap.overlapping, begin, end));
    });
  });
});
