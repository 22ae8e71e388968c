// Shares a length, which may live on the device, among a bounded number of workgroups.
import type { TileRange } from "@upsweep/block-primitives";
import type { Extent } from "@upsweep/collective";
import type { Call } from "@upsweep/core";
import { word, type Builder, type Index, type Item, type U32, type Words } from "@upsweep/kernel";

/** How many workgroups a launch has, and whether each must take several spans. */
export interface Sharing {
  readonly groups: number;
  readonly repeats: boolean;
}

/** Enough workgroups to fill the device; few enough that those with nothing to do cost next to nothing. */
export function fillingGroups({ capabilities }: Call): number {
  return Math.min(capabilities.concurrentGroups, capabilities.maxGroups);
}

/** One workgroup for each span where the host knows the length and the device allows that many, unless `bounded`. */
export function shareSpans(call: Call, { length, deviceCount }: Extent, span: number, bounded = false): Sharing {
  const spans = Math.ceil(length / span);
  const repeats = bounded || deviceCount !== undefined || spans > call.capabilities.maxGroups;
  return { groups: repeats ? Math.min(spans, fillingGroups(call)) : spans, repeats };
}

export function spanCount(length: U32, span: Index): U32 {
  return length.add(word(span).sub(1)).div(span);
}

/** The part number `index` of a range that is cut every `size` items. */
export function partOf({ start, count }: TileRange, size: Index, index: U32): TileRange {
  const skipped = index.mul(size);
  return { start: start.add(skipped), count: count.sub(skipped).min(size) };
}

export function wholeRange(length: Index): TileRange {
  return { start: word(0), count: word(length) };
}

/** Runs `body` on each of `spans` in some workgroup, in no order. */
export function forEachSpan(k: Builder, spans: U32, repeats: boolean, body: (span: U32) => void): void {
  if (repeats) k.for(k.group, spans, body, k.groupCount);
  else k.if(k.group.lt(spans), () => body(k.group));
}

/**
 * Like `forEachSpan`, for kernels that look back at earlier spans. A workgroup that repeats draws its spans from
 * `tickets`, a word that starts at zero, so that those before its own have been started.
 */
export function forEachSpanInOrder(
  k: Builder,
  spans: U32,
  repeats: boolean,
  tickets: Words,
  body: (span: U32) => void,
): void {
  if (!repeats) return forEachSpan(k, spans, false, body);
  const drawn = k.shared("ticket", 1);
  k.loop(() => {
    k.if(k.thread.eq(0), () => drawn.store(0, tickets.atomic("add", 0, 1)));
    const span = drawn.loadUniform(0);
    k.breakIf(span.ge(spans));
    body(span);
  });
}

/**
 * Like `forEachSpanInOrder` with `repeats`, where a workgroup starts to `load` its next span while it works on one.
 * `body` must call `loadNext` once, in every thread, when it has registers to spare.
 */
export function forEachSpanAhead<Loaded extends Item>(
  k: Builder,
  spans: U32,
  tickets: Words,
  load: (span: U32) => Loaded,
  body: (span: U32, loaded: Loaded, loadNext: () => void) => void,
): void {
  const drawn = k.shared("ticket", 1);
  // Thread 0 adds 1. A compiler that sees this sums over the subgroup, and so waits for the ticket on the spot.
  const draw = (): U32 =>
    k.choose(
      k.thread.lt(k.groupCount.min(1)),
      () => tickets.atomic("add", 0, k.thread.add(1)),
      () => word(0),
    );
  const share = (ticket: U32): U32 => {
    k.if(k.thread.eq(0), () => drawn.store(0, ticket));
    return drawn.loadUniform(0);
  };
  const first = share(draw());
  k.if(first.lt(spans), () => {
    const [span, loaded] = [k.variable(first), k.variable(load(first))];
    k.loop(() => {
      const ticket = draw();
      body(span.get(), loaded.get(), () => {
        const next = share(ticket);
        span.set(next);
        // After its last span it loads one in vain, which keeps the earlier one out of the registers.
        loaded.set(load(next.min(spans.sub(1))));
      });
      k.breakIf(span.get().ge(spans));
    });
  });
}

/** Runs `body` on the consecutive tiles of a range, in order. */
export function forEachTile(k: Builder, range: TileRange, size: number, body: (tile: TileRange) => void): void {
  const end = range.start.add(range.count);
  k.for(range.start, end, (start) => body({ start, count: end.sub(start).min(size) }), size);
}

/** Runs `body` on each index below `length`, in some thread of the launch. */
export function forEachItem(k: Builder, length: U32, body: (index: U32) => void): void {
  k.for(k.group.mul(k.threads).add(k.thread), length, body, k.groupCount.mul(k.threads));
}

/** A grid for `forEachItem` over at most `length` indices. */
export function itemGrid(call: Call, length: number): { groups: number; threads: number } {
  const { processor, maxThreads } = call.capabilities;
  if (processor === "cpu") return { groups: Math.min(length, 1), threads: 1 };
  const threads = Math.min(maxThreads, 256);
  return {
    groups: Math.min(Math.ceil(length / threads), 4 * fillingGroups(call), call.capabilities.maxGroups),
    threads,
  };
}
