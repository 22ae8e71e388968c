// One pass of radix sort over one digit: each tile is ranked, learns where its digits go, and is scattered.
import { blockLoad, blockPrefetch, digitOf, increment, TileLayout } from "@upsweep/block-primitives";
import { readOne, type KeyEncoder, type Raw } from "@upsweep/collective";
import { defineKernel, type U32, type Words } from "@upsweep/kernel";
import { forEachSpanAhead, forEachSpanInOrder, partOf } from "../engine/tile-loop.ts";
import type { RadixTuning } from "../tuning/radix.ts";
import { DigitLookBack } from "./digit-look-back.ts";
import { BINS, DIGIT_BITS } from "./digits.ts";
import { sourcesOfLine } from "./job.ts";
import { moveKeys } from "./move-keys.ts";
import { moveSerially, moveTogether, type Moved } from "./move.ts";
import type { PassPlan } from "./plan.ts";

interface PassParameters {
  keys: Moved;
  values: Moved | undefined;
  encoder: KeyEncoder;
  /** Zero in the last pass of a sort whose keys are not wanted. */
  keepKeys: U32;
  /** Set where `moveKeys` may do the work. */
  checksKeys: boolean;
  pass: U32;
  plan: PassPlan;
  /** Set where the values are indices that count from the start of each line. */
  relative: boolean;
  /** One counter for each pass. */
  tickets: Words;
  slots: Words;
  tuning: RadixTuning;
  repeats: boolean;
}

export const passKernel = defineKernel("radixPass", (k, parameters: PassParameters) => {
  const { keys, values, relative, encoder, pass, plan, tuning } = parameters;
  const { tiles, place } = plan;
  const digit = (key: Raw): U32 => digitOf(encoder(key), place, DIGIT_BITS);
  const layout = new TileLayout(k, k.threads === 1 ? 1 : tuning.items, 1, tuning.lanes);
  const load = (drawn: U32): readonly Raw[] => blockLoad(k, layout, keys.source, tiles.locate(drawn).range).items;
  const move = (drawn: U32, loaded: () => readonly Raw[], loadNext = (): void => {}): void => {
    const { range, line, lineNumber, firstTile } = tiles.locate(drawn);
    const recount = (tile: U32, counters: Words): void => {
      const { start, count } = partOf(line, tuning.threads * tuning.items, tile);
      k.for(
        start.add(k.thread),
        start.add(count),
        (index) => void increment(k, counters, digit(readOne(keys.source, index))),
        k.threads,
      );
    };
    // Tiles count from their line's first, where the look-back ends.
    const tile = drawn.sub(firstTile);
    const work = {
      tuning,
      tile,
      range,
      isLast: range.start.add(range.count).eq(line.start.add(line.count)),
      starts: plan.startsOf(lineNumber),
      lookBack: new DigitLookBack(k, parameters.slots.from(firstTile.mul(BINS)), pass, tile, tuning),
      digit,
      recount,
      loadKeys() {
        const items = loaded();
        if (tuning.tilesAhead !== undefined) {
          const upcoming = tiles.locate(drawn.add(tuning.tilesAhead).min(tiles.count.sub(1)));
          blockPrefetch(k, layout, keys.source, upcoming.range);
          if (values !== undefined) blockPrefetch(k, layout, values.source, range);
        }
        return { layout, items };
      },
      loadNext,
    };
    const source = sourcesOfLine({ keys: keys.source, values: values?.source, relative }, line.start).values;
    const moved = values && source && { ...values, source };
    k.phase(() => {
      if (k.threads === 1) moveSerially(k, keys, moved, work);
      else if (parameters.checksKeys) moveKeys(k, keys, encoder, place, work);
      else moveTogether(k, keys, moved, parameters.keepKeys.or(plan.leavesBuckets), work);
    });
  };
  const tickets = parameters.tickets.from(pass);
  if (parameters.repeats && tuning.loadsAhead === true && k.threads > 1)
    forEachSpanAhead(k, tiles.count, tickets, load, (drawn, loaded, loadNext) => move(drawn, () => loaded, loadNext));
  else forEachSpanInOrder(k, tiles.count, parameters.repeats, tickets, (drawn) => move(drawn, () => load(drawn)));
});
