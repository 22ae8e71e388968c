// A loop over the items of an array for kernels that write wherever they like.
import { range, readOne, type Raw, type Reader } from "@upsweep/collective";
import { itemAt, wordCount } from "@upsweep/core";
import type { Builder, U32 } from "@upsweep/kernel";

/** The words that a thread asks for before it uses any, so that it waits for them together. */
export const WORDS_AHEAD = 4;

/** Runs `body` on each item, which only that thread reads, under an `itemGrid`. A lone thread goes in order. */
export function forEachRead(k: Builder, source: Reader, length: U32, body: (item: Raw, index: U32) => void): void {
  const stride = k.groupCount.mul(k.threads);
  const next = k.variable(k.group.mul(k.threads).add(k.thread));
  const batch = Math.floor(WORDS_AHEAD / wordCount(source.dtype));
  if (batch > 1) {
    k.loop(() => {
      const first = next.get();
      const indices = range(batch).map((slot) => first.add(stride.mul(slot)));
      k.breakIf(itemAt(indices, batch - 1).ge(length));
      const items = indices.map((index) => readOne(source, index));
      items.forEach((item, slot) => body(item, itemAt(indices, slot)));
      next.set(first.add(stride.mul(batch)));
    });
  }
  k.for(next.get(), length, (index) => body(readOne(source, index), index), stride);
}
