// The launch before the counting: it zeroes the counts, and writes the table of edges where there is one.
import { writeOne, writer, type Writer } from "@upsweep/collective";
import type { Call, DeviceArray } from "@upsweep/core";
import {
  argument,
  defineKernel,
  storageWords,
  toBits,
  type Parameter,
  type U32,
  type Value,
  type Words,
} from "@upsweep/kernel";
import { forEachItem, itemGrid } from "../engine/tile-loop.ts";

/** Scratch for ordinals, and the one to put at each index. */
export interface EdgeTable {
  readonly edges: DeviceArray;
  readonly edgeOf: Parameter<(index: U32) => Value>;
}

interface PrepareParameters {
  counts: Words;
  length: U32;
  table: { edges: Writer; length: U32; edgeOf: (index: U32) => Value } | undefined;
}

const prepareKernel = defineKernel("prepareBins", (k, { counts, length, table }: PrepareParameters) => {
  forEachItem(k, length, (index) => counts.store(index, 0));
  if (table) forEachItem(k, table.length, (index) => writeOne(table.edges, index, toBits(table.edgeOf(index))));
});

export function prepareBins(call: Call, counts: DeviceArray, table: EdgeTable | undefined): void {
  prepareKernel(call, itemGrid(call, counts.length), {
    counts: storageWords(counts, "write"),
    length: argument(counts.length),
    table: table && { edges: writer(table.edges), length: argument(table.edges.length), edgeOf: table.edgeOf },
  });
}
