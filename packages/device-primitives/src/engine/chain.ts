// Carries a running state through an array's tiles. Scans and their relatives say what one tile does.
import { join, some, subgroupStriped, type Maybe, type TileLayout, type TileRange } from "@upsweep/block-primitives";
import type { Semigroup } from "@upsweep/collective";
import { bool } from "@upsweep/core";
import { constant, type Bool, type Builder, type Item, type U32, type Words } from "@upsweep/kernel";
import { foldTiles } from "./fold-tiles.ts";
import { lookBack, type Step } from "./look-back.ts";
import { stretchTotals } from "./stretch-totals.ts";
import { forEachSpan, forEachSpanInOrder, partOf, spanCount, wholeRange } from "./tile-loop.ts";
import { spanOf, type Tiling } from "./tiling.ts";

/** A chain as its kernel receives it. */
export interface Chain {
  readonly length: U32;
  readonly tiling: Tiling;
  readonly repeats: boolean;
  readonly link: Link;
}

/** How a workgroup learns what precedes its tiles. */
type Link =
  /** It takes the whole array. */
  | { readonly kind: "alone" }
  /** It takes `share` items, which nothing precedes. */
  | { readonly kind: "unlinked"; readonly share: U32 }
  /** The scratch has a ticket counter and the slots. */
  | { readonly kind: "look-back"; readonly scratch: Words }
  /** Each takes one stretch of the array. One launch writes their totals, and the next finishes them. */
  | { readonly kind: "first read" | "second read"; readonly totals: Words };

/** What a chained kernel does. */
export interface Links<T extends Item> {
  readonly operator: Semigroup<T>;
  /** Any item with the form and types of the state. */
  readonly like: T;
  /** Comes before the first tile. */
  readonly initial?: T | undefined;
  /** Whether a total makes all that came before it irrelevant to what comes after. */
  readonly forgetsEarlier?: ((total: T) => Bool) | undefined;
  /**
   * Reads a tile as far as its total. It may run more than once for a tile, so only `finish` may write.
   * The total of the array's last tile is never used.
   */
  visit(tile: TileRange, layout: TileLayout): Step<T>;
}

/** Does one launch's part in visiting and finishing every tile of a chain. Every thread must call it. */
export function runChain<T extends Item>(k: Builder, { length, tiling, repeats, link }: Chain, links: Links<T>): void {
  const { operator, like, initial } = links;
  const layout = subgroupStriped(k, tiling.items, tiling.run);
  const finishTiles = (range: TileRange, prefix: Maybe<T>): void =>
    void foldTiles(k, range, layout.size, operator, prefix, (tile, before) => {
      const step = links.visit(tile, layout);
      step.finish(before(step.total));
      return step.total;
    });
  const nothing = { present: constant(bool, false), value: like };
  const start = initial === undefined ? nothing : some(initial);
  if (link.kind === "alone") return finishTiles(wholeRange(length), start);
  if (link.kind === "unlinked") {
    return forEachSpan(k, spanCount(length, link.share), repeats, (index) =>
      finishTiles(partOf(wholeRange(length), link.share, index), nothing),
    );
  }
  if (link.kind !== "look-back") {
    const size = spanCount(length, k.groupCount.mul(layout.size)).max(1).mul(layout.size);
    const totals = stretchTotals(k, link.totals, operator, like);
    const own = partOf(wholeRange(length), size, k.group);
    const stretches = spanCount(length, size);
    if (link.kind === "second read")
      return k.if(k.group.lt(stretches), () => finishTiles(own, totals.before(k.group, start)));
    return k.if(k.group.add(1).lt(stretches), () =>
      totals.write(k.group, own, layout.size, (tile) => links.visit(tile, layout).total, links.forgetsEarlier),
    );
  }

  const [span, { scratch }] = [spanOf(tiling), link];
  forEachSpanInOrder(k, spanCount(length, span), repeats, scratch, (own) => {
    lookBack(k, scratch.from(1), own, tiling.patience, operator, (index) => {
      const range = partOf(wholeRange(length), span, index);
      // Workgroups wait for each other, so they load in step, and memory would stand idle while they finish.
      const upcoming =
        tiling.ahead === undefined ? undefined : range.start.add(tiling.ahead).min(length.max(span).sub(span));
      const step: Step<T> =
        tiling.rounds === 1
          ? links.visit({ ...range, upcoming }, layout)
          : {
              total: foldTiles(k, range, layout.size, operator, nothing, (tile) => links.visit(tile, layout).total)
                .value,
              finish: (prefix) => finishTiles(range, prefix),
            };
      return {
        total: step.total,
        finish: (prefix) => step.finish(initial === undefined ? prefix : join(operator, start, prefix)),
      };
    });
  });
}
