import { range } from "@upsweep/collective";
import { itemAt } from "@upsweep/core";
import { withWords, wordsOf, type Builder, type Index, type Item, type U32 } from "@upsweep/kernel";
import { sharedItems } from "./shared-items.ts";
import { mapTile, type Tile } from "./tile.ts";

/** The item at one position of a tile, in every thread. Every thread must call it. */
export function blockBroadcast<T extends Item>(k: Builder, { layout, items }: Tile<T>, position: Index): T {
  return k.phase(() => {
    const cell = sharedItems(k, "broadcast", itemAt(items, 0), 1);
    items.forEach((item, slot) => k.if(layout.position(slot).eq(position), () => cell.store(0, item)));
    k.barrier();
    return cell.load(0);
  });
}

/** The items at the given positions of a tile, moved one word at a time. Every thread must call it. */
export function blockGather<T extends Item>(k: Builder, tile: Tile<T>, positions: Tile<U32>): Tile<T> {
  const { layout } = tile;
  const sent = tile.items.map(wordsOf);
  const planes = range(itemAt(sent, 0).length).map((plane) =>
    k.phase(() => {
      const words = k.shared("gather", layout.size);
      sent.forEach((item, slot) => words.store(layout.position(slot), itemAt(item, plane)));
      k.barrier();
      return positions.items.map((position) => words.load(position));
    }),
  );
  return mapTile(positions, (_, slot) =>
    withWords(
      itemAt(tile.items, 0),
      planes.map((plane) => itemAt(plane, slot)),
    ),
  );
}
