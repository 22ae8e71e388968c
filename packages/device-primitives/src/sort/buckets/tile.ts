// Sorts one tile of whole buckets in place, if that is quick.
//
// A tile's keys lie in a narrow range, where they are usually spread evenly. Repeated keys are not, so they get enough
// passes to leave the tile in order, or nearly.
import { anyThread, blockNeighbours, blockRankSpread, mapTile } from "@upsweep/block-primitives";
import { positionsOf, sendTile, sortNearlySorted, striped } from "@upsweep/block-primitives";
import type { Tile, TileRange } from "@upsweep/block-primitives";
import { precedes, readOne, writeOne, type Raw, type Reader, type Writer } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import type { Bool, Builder, U32 } from "@upsweep/kernel";
import { spanCount } from "../../engine/tile-loop.ts";
import { DIGIT_BITS, roundedAt } from "../digits.ts";
import type { Moved } from "../move.ts";
import { differingBits, stretching } from "../stretch.ts";
import type { BucketParameters } from "./bounds.ts";

/** The arrays are sorted in place. */
export interface TileParameters extends BucketParameters {
  keys: Moved;
  values: Moved | undefined;
}

/** Runs `leave` if the tile is still to be sorted by that many low digits. Every thread must call it. */
export function finishTile(
  k: Builder,
  parameters: TileParameters,
  { start, count }: TileRange,
  leave: (places: U32) => void,
): void {
  const { keys, values, encoder, tuning, plans } = parameters;
  const layout = striped(k, tuning.items);
  const [positions, last] = [positionsOf(layout), start.add(count).sub(1)];
  const load = (source: Reader, from = positions): Tile<Raw> =>
    mapTile(from, (position) => readOne(source, start.add(position).min(last)));
  const store = (target: Writer, itemOf: (slot: number) => Raw): Tile<Raw> => {
    k.barrier({ storage: true });
    const tile = mapTile(positions, (_, slot) => itemOf(slot));
    positions.items.forEach((position, slot) =>
      k.if(position.lt(count), () => writeOne(target, start.add(position), itemAt(tile.items, slot))),
    );
    return tile;
  };
  const keyAt = (index: U32): U32[] => encoder(readOne(keys.source, index));
  const isDisordered = (tile: Tile<Raw>): Bool => {
    const encoded = mapTile(tile, encoder);
    const descents = blockNeighbours(k, encoded, "after", undefined, count).items.map(({ present, value }, slot) =>
      present.and(precedes(value, itemAt(encoded.items, slot))),
    );
    const descends = descents.reduce((a, b) => a.or(b));
    return anyThread(k, () => descends);
  };

  const cut = plans.cut.load(0);
  const [low, high] = [roundedAt(keyAt(start), cut), roundedAt(keyAt(last), cut, true)];
  const keyTile = load(keys.source);
  const places = spanCount(differingBits(low, high), DIGIT_BITS);
  const giveUp = (): void => leave(places);

  const spread = (): void => {
    const move = (ranks: U32[]): void => {
      const valueTile = values && load(values.source);
      const sortedKeys = k.phase(() => store(keys.target, sendTile(k, keyTile, ranks, layout)));
      if (low.length > 1) k.if(isDisordered(sortedKeys), giveUp);
      if (values !== undefined && valueTile !== undefined)
        k.phase(() => store(values.target, sendTile(k, valueTile, ranks, layout)));
    };
    const stretch = stretching(low, high);
    const stretched = mapTile(keyTile, (key) => stretch(encoder(key)));
    blockRankSpread(k, stretched, { count, mostInBin: tuning.mostInBin }, move, giveUp);
  };
  const mend = (): void => {
    const origins = k.shared("origins", layout.size);
    for (const position of positions.items) origins.store(position, position);
    const before = (a: U32, b: U32): Bool => precedes(keyAt(start.add(a)), keyAt(start.add(b)));
    const move = (): void => {
      const from = mapTile(positions, (position) => origins.load(position));
      for (const { source, target } of values === undefined ? [keys] : [keys, values]) {
        const { items } = load(source, from);
        store(target, (slot) => itemAt(items, slot));
      }
    };
    k.if(sortNearlySorted(k, origins, count, { before, farthest: tuning.farthestMended }), move, giveUp);
  };
  if (plans.shape.survey?.mendedCut === undefined) spread();
  else k.if(plans.repeats.load(0).eq(0), spread, () => k.if(isDisordered(keyTile), () => k.phase(mend)));
}
