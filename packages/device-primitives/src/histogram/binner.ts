// How a kernel finds an item's bin. Integer comparisons settle it; float arithmetic only says where to look.
import type { Maybe } from "@upsweep/block-primitives";
import { itemParameter, readOne, type Reader } from "@upsweep/collective";
import { f32, itemAt, u32, u64, type Call, type ScalarType } from "@upsweep/core";
import {
  defineParameter,
  fromBits,
  select,
  toBits,
  toValue,
  word,
  type Flow,
  type Item,
  type Parameter,
  type U32,
  type Value,
} from "@upsweep/kernel";
import { ordinalOf, ordinalType } from "./ordinals.ts";
import type { EdgeTable } from "./prepare.ts";

/** Gives the bins of a few items, counted from a {@link Binning}'s first. */
export type Binner = (items: readonly Value[]) => Maybe<U32>[];

/** The bins that items of a type can fall in. */
export interface Binning {
  readonly firstBin: number;
  readonly binner: Parameter<Binner>;
  /** What must be written before the binner runs. */
  readonly table?: EdgeTable;
}

/** The ordinals that are counted: `first` and the `span` after it. */
export interface Inside {
  readonly first: Value;
  readonly span: Value;
}

/** Passes the ordinals from `first` to `last`. */
export function insideOf(call: Call, dtype: ScalarType, first: bigint, last: bigint): Parameter<Inside> {
  const type = ordinalType(dtype);
  const pass = (ordinal: bigint) => itemParameter(call, "an edge", type, type === u32 ? Number(ordinal) : ordinal);
  return typedInside({ type, first: pass(first), span: pass(last - first) });
}

const typedInside = defineParameter((_, { type, first, span }: { type: ScalarType; first: Item; span: Item }) => ({
  first: toValue(type, first, "The first ordinal"),
  span: toValue(type, span, "The span"),
}));

/** For integers in bins that each hold `width` of them, or 2^width where that `isExponent`. */
export const dividingBinner = defineParameter(
  (_, { inside, width, isExponent }: { inside: Inside; width: U32; isExponent: boolean }): Binner =>
    (items) =>
      items.map((item) => {
        const distance = ordinalOf(item).sub(inside.first);
        const value = isExponent ? distance.shr(width).cast(u32) : distance.cast(u32).div(width);
        return { present: distance.le(inside.span), value };
      }),
);

/** An item's place among the bins as a fixed-point number that is never too low, and at most `margin` too high. */
export interface Estimate {
  /** Where the values are evenly spaced, the shift that brings the highest bit of an ordinal's distance to the top. */
  readonly lead: U32 | undefined;
  /** The bits of the floats in `source * scale + offset`. */
  readonly scale: U32;
  readonly offset: U32;
  /** These turn that sum's bits into the fixed-point number. */
  readonly grain: U32;
  readonly bias: U32;
  readonly fractionBits: U32;
  readonly margin: U32;
}

const ONE = 0x3f800000;

function placeOf({ lead, scale, offset, grain, bias }: Estimate, item: Value, distance: Value): U32 {
  const highWord = (value: Value): U32 => itemAt(toBits(value), value.operands.length - 1);
  const source = lead === undefined ? item.cast(f32) : highWord(distance.shl(lead)).shr(9).or(ONE).bitcast(f32);
  return source.mul(scale.bitcast(f32)).add(offset.bitcast(f32)).bitcast(u32).mul(grain).add(bias);
}

interface SearchParts {
  inside: Inside;
  /** The first ordinal of each bin. That of bin 0 is not read. */
  edges: Reader;
  lastBin: U32;
  estimate: Estimate | undefined;
}

export function edgeAt(edges: Reader, bin: U32): Value {
  return fromBits(edges.dtype.bytes === 8 ? u64 : u32, readOne(edges, bin));
}

/** The last bin from `least` to `greatest` that starts at or before an ordinal. */
function bisect(k: Flow, edges: Reader, ordinal: Value, least: U32, greatest: U32): U32 {
  const bounds = k.variable({ low: least, high: greatest });
  k.loop(() => {
    const { low, high } = bounds.get();
    k.breakIf(low.ge(high));
    const middle = low.add(high).add(1).shr(1);
    bounds.set(select(edgeAt(edges, middle).le(ordinal), { low: middle, high }, { low, high: middle.sub(1) }));
  });
  return bounds.get().low;
}

/** Like {@link bisect} over all bins, for several ordinals in one loop so that their loads overlap. */
function bisectTogether(k: Flow, edges: Reader, ordinals: readonly Value[], lastBin: U32): readonly U32[] {
  const state = k.variable({ bins: ordinals.map(() => word(0)), candidates: lastBin.add(1) });
  k.loop(() => {
    const { bins, candidates } = state.get();
    k.breakIf(candidates.le(1));
    const half = candidates.shr(1);
    const narrow = (bin: U32, at: number): U32 =>
      select(edgeAt(edges, bin.add(half)).le(itemAt(ordinals, at)), bin.add(half), bin);
    state.set({ bins: bins.map(narrow), candidates: candidates.sub(half) });
  });
  return state.get().bins;
}

/** Searches a table of edges: all of it, or only where an estimate leaves a doubt. */
export const searchingBinner = defineParameter(
  (k, { inside, edges, lastBin, estimate }: SearchParts): Binner =>
    (items) => {
      const located = items.map((item) => {
        const ordinal = ordinalOf(item);
        const distance = ordinal.sub(inside.first);
        return { item, ordinal, distance, present: distance.le(inside.span) };
      });
      if (estimate === undefined) {
        const bins = bisectTogether(
          k,
          edges,
          located.map(({ ordinal }) => ordinal),
          lastBin,
        );
        return located.map(({ present }, at) => ({ present, value: itemAt(bins, at) }));
      }

      const { fractionBits, margin } = estimate;
      const guesses = located.map(({ item, ordinal, distance, present }) => {
        const place = placeOf(estimate, item, distance);
        const fraction = place.and(word(1).shl(fractionBits).sub(1));
        return { ordinal, present, place, fraction, bin: k.variable(place.shr(fractionBits)) };
      });
      const settle = (): void => {
        // Items that lie exactly on an edge are common, and need only a look at that edge.
        const starts = guesses.map(({ bin }) => {
          bin.set(bin.get().min(lastBin));
          return edgeAt(edges, bin.get().max(1).min(lastBin));
        });
        guesses.forEach(({ ordinal, present, place, bin }, at) =>
          k.if(present.and(itemAt(starts, at).gt(ordinal)), () => {
            const least = place.max(margin).sub(margin).shr(fractionBits);
            bin.set(bisect(k, edges, ordinal, least, bin.get()));
          }),
        );
      };
      // A branch costs as much as a third of an item's work, so the items share one.
      const leastFraction = guesses.map(({ fraction }) => fraction).reduce((a, b) => a.min(b));
      k.if(leastFraction.lt(margin), settle);
      return guesses.map(({ present, bin }) => ({ present, value: bin.get() }));
    },
);
