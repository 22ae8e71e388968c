// Each public block primitive as a function of a tile, beside the same function of a host array.
import * as block from "@upsweep/block-primitives";
import { descending, range, semigroup, sum, type DeviceItem } from "@upsweep/collective";
import { f32, itemAt, record, u32 } from "@upsweep/core";
import { constant, word, type Builder, type U32 } from "@upsweep/kernel";

/** The items of the checks. Scores repeat, and ids do not. */
export const Entry = record({ score: f32, id: u32 });
type Item = DeviceItem<typeof Entry>;
type Tile = block.Tile<Item>;

/** An {@link Entry} on the host. */
export interface Host {
  readonly score: number;
  readonly id: number;
}

/** The result's first items must be those that `host` gives for the first `count` entries. */
export interface BlockCheck {
  device(k: Builder, tile: Tile, count: U32): block.Tile<U32>;
  host(entries: readonly Host[]): number[];
}

const { mapTile, zipTiles } = block;
const ids = (tile: Tile): block.Tile<U32> => mapTile(tile, ({ id }) => id);
const idsOf = (entries: readonly Host[]): number[] => entries.map(({ id }) => id);
const sameScore = (a: Item, b: Item) => a.score.eq(b.score);
const byScore = (entries: readonly Host[], sign: number): Host[] =>
  entries.toSorted((a, b) => sign * (a.score - b.score));

/** Does not commute: keeps the later score, and adds the ids. */
const latest = semigroup<Item>((a, b) => ({ score: b.score, id: a.id.add(b.id) }));
const digest = ({ score, id }: Item): U32 => id.xor(score.abs().cast(u32));
const digestOf = (entries: readonly Host[]): number =>
  (idsOf(entries).reduce((a, b) => a + b, 0) ^ Math.abs(entries.at(-1)?.score ?? 0)) >>> 0;

function rankCheck(bits: number, reversed: boolean): BlockCheck {
  const mask = 2 ** bits - 1;
  const bucketOf = ({ id }: Host): number => (reversed ? ~id : id) & mask;
  return {
    device(k, tile, count) {
      const { ranks, offsets } = block.blockRankBy(k, tile, {
        digit: ({ id }) => id,
        bits,
        descending: reversed,
        count,
      });
      // Each item also looks at an offset, empty buckets and the last offset included.
      const probe = ({ id }: Item): U32 => offsets.load(id.shr(16).rem(mask + 2));
      return zipTiles(ranks, tile, (rank, item) =>
        rank.add(
          probe(item)
            .add(offsets.load(mask + 1))
            .shl(16),
        ),
      );
    },
    host(entries) {
      const sorted = entries.toSorted((a, b) => bucketOf(a) - bucketOf(b));
      const offset = (bucket: number): number => entries.filter((entry) => bucketOf(entry) < bucket).length;
      return entries.map(
        (entry) => sorted.indexOf(entry) + ((offset((entry.id >>> 16) % (mask + 2)) + entries.length) << 16),
      );
    },
  };
}

/** By name. */
export const BLOCK_CHECKS: Readonly<Record<string, BlockCheck>> = {
  scan: {
    device(k, tile, count) {
      const scan = block.blockScan(k, tile, latest, count);
      return mapTile(scan.inclusive(), (item) => digest(item).xor(digest(scan.total).shl(1)));
    },
    host: (entries) => entries.map((_, at) => (digestOf(entries.slice(0, at + 1)) ^ (digestOf(entries) << 1)) >>> 0),
  },
  "scan with a running prefix": {
    device(k, tile, count) {
      const prefix = block.runningPrefix(k, latest, { score: constant(f32, 0), id: word(0) });
      const results = k.variable(tile.items);
      k.for(0, 2, () => results.set(block.blockScan(k, tile, latest, count).exclusiveFrom(prefix).items));
      return mapTile({ layout: tile.layout, items: results.get() }, digest);
    },
    host: (entries) => entries.map((_, at) => digestOf([...entries, ...entries.slice(0, at)])),
  },
  reduce: {
    device(k, tile, count) {
      const { score } = block.blockReduce(k, tile, latest, count);
      const { id } = block.blockReduce(k, tile, semigroup<Item>(sum), count);
      return mapTile(tile, () => digest({ score, id }));
    },
    host: (entries) => entries.map(() => digestOf(entries)),
  },
  "rank by 3 bits": rankCheck(3, false),
  "descending rank by 5 bits": rankCheck(5, true),
  "descending rank by 11 bits": rankCheck(11, true),
  "radix sort": {
    device: (k, tile, count) => ids(block.blockSort(k, tile, { by: ({ score }) => descending(score), count })),
    host: (entries) => idsOf(byScore(entries, -1)),
  },
  "merge sort": {
    device: (k, tile, count) => ids(block.blockSort(k, tile, { compare: (a, b) => a.score.lt(b.score), count })),
    host: (entries) => idsOf(byScore(entries, 1)),
  },
  "top-k": {
    device: (k, tile, count) =>
      mapTile(block.blockBest(k, tile, 50, { by: ({ score }) => score, count }), ({ item, position }) =>
        item.id.xor(position),
      ),
    host: (entries) =>
      byScore(entries, -1)
        .slice(0, 50)
        .map((entry) => (entry.id ^ entries.indexOf(entry)) >>> 0),
  },
  histogram: {
    device(k, tile, count) {
      const totals = block.sharedCounters(k, "totals", 8);
      const histogram = block.blockHistogram(k, totals, word(8), { words: 16, copies: 2 });
      histogram.add(
        mapTile(tile, ({ id }, slot) => ({ present: tile.layout.position(slot).lt(count), value: id.and(7) })).items,
      );
      histogram.finish();
      k.barrier();
      return mapTile(tile, ({ id }) => totals.load(id.and(7)));
    },
    host: (entries) => entries.map(({ id }) => entries.filter((other) => (other.id & 7) === (id & 7)).length),
  },
  shuffle: {
    device: (k, tile, count) => ids(block.blockShuffle(k, block.blockShuffle(k, tile, -7, count), word(2), count)),
    host: (entries) => entries.map((_, at) => itemAt(entries, (at + 5 * entries.length - 5) % entries.length).id),
  },
  "adjacent difference": {
    device: (k, tile) => block.blockAdjacentDifference(k, ids(tile), (earlier, later) => later.sub(earlier)),
    host: (entries) => entries.map(({ id }, at) => (id - (entries[at - 1]?.id ?? 0)) >>> 0),
  },
  "head and tail flags": {
    device(k, tile, count) {
      const edge = { score: constant(f32, 1), id: word(0) };
      const flags = [{ count }, { count, before: edge, after: edge }].flatMap((edges) => [
        block.blockHeads(k, tile, sameScore, edges),
        block.blockTails(k, tile, sameScore, edges),
      ]);
      return mapTile(tile, (_, slot) =>
        flags.reduce((bits, { items }) => bits.shl(1).or(itemAt(items, slot).cast(u32)), word(0)),
      );
    },
    host: (entries) =>
      entries.map(({ score }, at) => {
        const [before, after] = [entries[at - 1]?.score, entries[at + 1]?.score];
        return [before, after, before ?? 1, after ?? 1].reduce<number>(
          (bits, other) => 2 * bits + Number(other !== score),
          0,
        );
      }),
  },
  "run-length decode": {
    device(k, tile, count) {
      const runs = mapTile(tile, (value) => ({ value, length: value.id.rem(3) }));
      const { total, window } = block.blockRunLengthDecode(k, runs, count);
      return mapTile(window(tile.layout, total.shr(1)), ({ item, run, place }) => item.id.xor(run.shl(2).add(place)));
    },
    host(entries) {
      const decoded = entries.flatMap(({ id }, run) => range(id % 3).map((place) => (id ^ (4 * run + place)) >>> 0));
      return decoded.slice(decoded.length >> 1);
    },
  },
};
