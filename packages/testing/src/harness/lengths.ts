// Lengths at which algorithms change, on the device at hand.
import type { Device } from "@upsweep/core";
import { tune, type TuningOverrides } from "@upsweep/device-primitives";
import { plannedLaunches } from "./observe.ts";

/** Around a word, a wide load, a subgroup and a workgroup. */
const SHORT_LENGTHS = [1, 2, 3, 5, 33, 257];

/**
 * Lengths from 1 up on both sides of the first few at which a call's kernels or grid change. `call` makes the call
 * on an array of that length, such as `sort(device.empty(u32, length))`; it is planned but never run.
 */
export function edgeLengths(
  device: Device,
  call: (length: number) => unknown,
  { changes = 3, most = 70_000 }: { readonly changes?: number; readonly most?: number } = {},
): number[] {
  const programs: unknown[] = [];
  const planOf = (length: number): string =>
    plannedLaunches(device, () => call(length))
      .map(({ program, groups }) => `${programs.indexOf(program) + 1 || programs.push(program)} ${groups}`)
      .join();
  const lengths = [...SHORT_LENGTHS];
  for (let same = 1, found = 0; found < changes; found++) {
    const plan = planOf(same);
    let different = same;
    do different = Math.min(2 * different, most);
    while (different < most && planOf(different) === plan);
    if (planOf(different) === plan) return [...new Set([...lengths, most])];
    while (different - same > 1) {
      const middle = Math.floor((same + different) / 2);
      if (planOf(middle) === plan) same = middle;
      else different = middle;
    }
    // One workgroup may take two tiles before the plan changes.
    if (found === 0) lengths.push(Math.floor(same / 2) + 1);
    lengths.push(same, different);
    same = different;
  }
  return [...new Set(lengths)];
}

/** The sizes that {@link useTinyTiles} leads to, in one-word items. */
export interface TinyTiles {
  /** What one workgroup of a scan or a reduction takes. */
  readonly tile: number;
  /** Past two look-back windows, and past a tile of tiles. */
  readonly manyTiles: number;
  /** Past a dozen tiles of a radix sort's pass. */
  readonly manySortTiles: number;
}

/** Shrinks the tiles until the case ends, so that few items fill many. `more` is for other families of kernels. */
export function useTinyTiles(
  device: Device,
  more: TuningOverrides = {},
  streams: TuningOverrides["scan"] = {},
): TinyTiles {
  const { processor, subgroups, maxThreads } = device.capabilities;
  const serial = processor === "cpu";
  const threads = serial ? 1 : Math.min(Math.max(16, subgroups?.maxWidth ?? 0), maxThreads);
  // A CPU looks thousands of times at a late tile, which suits only tiles of full size.
  const waiting = serial ? { patience: 16 } : {};
  const stream = { threads, words: serial ? 4 : 1, rounds: serial ? 8 : 1, ...waiting, ...streams };
  const radix = { items: serial ? 256 : 1, fewTiles: 2, ...waiting };
  tune(device, {
    copy: stream,
    reduce: stream,
    scan: stream,
    compact: stream,
    partition: stream,
    runs: stream,
    byKey: stream,
    totals: stream,
    segments: stream,
    rows: stream,
    lines: stream,
    decode: stream,
    digits: stream,
    radix,
    ...more,
  });
  const tile = threads * stream.words * stream.rounds;
  return { tile, manyTiles: 2 * tile * tile + tile + 1, manySortTiles: 13 * 256 + 1 };
}
