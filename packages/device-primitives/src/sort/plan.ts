// Decides on the device what each pass of a radix sort does.
//
// A digit on which all keys agree needs no pass, and nor do the low digits where those above leave small buckets.
// Passes alternate between two buffers and the host has already chosen the one for the result, so they are dropped in
// pairs, from the end.
import { sharedCounters } from "@upsweep/block-primitives";
import { lengthOf, range, type Extent } from "@upsweep/collective";
import { itemAt, u32, type Call, type IndexArray } from "@upsweep/core";
import { defineKernel, defineParameter, select, storageWords, word, type U32, type Words } from "@upsweep/kernel";
import { cutsOf, findingsIn, judgeRepeats, type Findings, type SurveyShape } from "./buckets/survey.ts";
import { scanDigitCounts } from "./digit-counts.ts";
import { BINS, DIGIT_BITS } from "./digits.ts";
import { tilesOfWhole, type TiledRanges } from "./tiled-ranges.ts";

/** What one pass is to do. */
export interface PassPlan {
  /** None if the pass is dropped. */
  readonly tiles: TiledRanges;
  /** The digit to sort by. */
  readonly place: U32;
  /** 1 if the sort goes on in buckets, and so needs its keys after the last pass; else 0. */
  readonly leavesBuckets: U32;
  /** Where each value of the digit begins in the output, for one line. */
  startsOf(lineNumber: U32): Words;
}

/** What the host knows of a sort's passes. */
export interface PlanShape {
  readonly places: number;
  /** The passes that are launched before the buckets are looked at. None where the sort never uses buckets. */
  readonly mostTopPasses: number;
  readonly survey: SurveyShape | undefined;
}

/** Should a bucket prove too large, an even number of passes after the top ones sorts by every digit. */
export function passCount(shape: PlanShape): number {
  return shape.mostTopPasses === 0 ? shape.places : shape.mostTopPasses + shape.places + (shape.places % 2);
}

/** The parts of the array that {@link planPasses} gives. */
export interface PlanTable {
  /** One word: the lowest bit that the top passes sort by, or 0 if every digit gets its pass. */
  readonly cut: Words;
  /** One word: 1 if the top passes are expected to leave the keys in order, which then only needs a check. */
  readonly expectsOrder: Words;
  /** One word: 1 if keys repeat, so that the top passes leave all but a few buckets in order. */
  readonly repeats: Words;
  /** By pass: the items that it moves, all or none. */
  readonly lengths: Words;
  /** By pass. */
  readonly places: Words;
  /** By place, then by the digit's value. */
  readonly starts: Words;
  readonly shape: PlanShape;
}

export const planTable = defineParameter((_, { words, shape }: { words: Words; shape: PlanShape }): PlanTable => {
  const lengths = words.from(shape.places * BINS + 3);
  return {
    starts: words,
    cut: words.from(shape.places * BINS),
    expectsOrder: words.from(shape.places * BINS + 1),
    repeats: words.from(shape.places * BINS + 2),
    lengths,
    places: lengths.from(passCount(shape)),
    shape,
  };
});

/** The plan of one pass in tiles of `size`. */
export const passPlan = defineParameter(
  (_, { plans, pass, size }: { plans: PlanTable; pass: U32; size: number }): PassPlan => {
    const place = plans.places.load(pass);
    return {
      tiles: tilesOfWhole(plans.lengths.load(pass), size),
      place,
      leavesBuckets: plans.cut.load(0).min(1),
      startsOf: () => plans.starts.from(place.mul(BINS)),
    };
  },
);

const total = (flags: readonly U32[]): U32 => flags.reduce((a, b) => a.add(b), word(0));

/** For each place, 1 if a sort by every digit gives it a pass. `differs` is 1 where the keys do not all agree. */
function neededPlaces(differs: readonly U32[]): U32[] {
  // At least one pass must run, to bring the items to the output.
  let droppable = word(differs.length)
    .sub(total(differs).max(1))
    .and(2 ** 32 - 2);
  return differs.map((flag) => {
    const dropped = flag.xor(1).min(droppable);
    droppable = droppable.sub(dropped);
    return dropped.xor(1);
  });
}

type Judged = Findings & ReturnType<typeof judgeRepeats>;

/**
 * The highest place that saves passes and leaves buckets which are small or in order, or 0. Small ones gain only if
 * their keys spread evenly over a tile's range, which they do not where a digit below the first is skewed.
 * Nor do repeated keys, whose buckets must be nearly in order instead.
 */
function chooseCut(shape: PlanShape, differs: readonly U32[], skewed: Words, passes: U32, findings: Judged): U32 {
  const bunches = differs.map((flag, place) => flag.and(skewed.load(place)).min(total(differs.slice(place + 1))));
  return cutsOf(shape.places).reduce((chosen, place) => {
    const top = total(differs.slice(place));
    const saves = top
      .and(1)
      .eq(shape.places % 2)
      .and(top.le(shape.mostTopPasses))
      .and(top.lt(passes))
      .and(itemAt(differs, place).ne(0));
    const areSmall = findings.crowded
      .load(place)
      .or(total(bunches.slice(place - 1)))
      .eq(0)
      .and(findings.areRepeated.not().or(findings.seldomClash.and(place === shape.survey?.mendedCut)));
    return select(saves.and(areSmall.or(findings.mixed.load(place).eq(0))), place, chosen);
  }, word(0));
}

const planKernel = defineKernel(
  "planPasses",
  (k, { counts, plans, length }: { counts: Words; plans: PlanTable; length: U32 }) => {
    const { shape } = plans;
    const { places, survey } = shape;
    const agreed = sharedCounters(k, "agreed", places);
    const skewed = sharedCounters(k, "skewed", places);
    k.for(0, places, (place) =>
      scanDigitCounts(k, counts.from(place.mul(BINS)), word(0), (digit, count, start) => {
        k.if(count.eq(length), () => agreed.atomicStore(place, 1));
        if (survey !== undefined) k.if(count.gt(length.div(survey.skewedAt)), () => skewed.atomicStore(place, 1));
        plans.starts.store(place.mul(BINS).add(digit), start);
      }),
    );
    k.barrier();
    k.if(k.thread.eq(0), () => {
      const differs = range(places).map((place) => agreed.load(place).xor(1));
      const needed = neededPlaces(differs);
      const found = findingsIn(counts.from(places * BINS), places);
      const findings = survey && { ...found, ...judgeRepeats(found, survey, length) };
      const cut = findings === undefined ? word(0) : chooseCut(shape, differs, skewed, total(needed), findings);
      plans.cut.store(0, cut.mul(DIGIT_BITS));
      plans.expectsOrder.store(0, findings?.mixed.load(cut).xor(1).min(cut) ?? 0);
      plans.repeats.store(0, findings?.areRepeated.cast(u32) ?? 0);
      for (const pass of range(passCount(shape))) {
        plans.lengths.store(pass, 0);
        plans.places.store(pass, Math.max(0, Math.min(pass - shape.mostTopPasses, places - 1)));
      }
      let pass = word(0);
      for (const place of range(places)) {
        const runs = select(cut.eq(0), itemAt(needed, place), select(cut.le(place), itemAt(differs, place), 0));
        k.if(runs.ne(0), () => {
          plans.lengths.store(pass, length);
          plans.places.store(pass, place);
        });
        pass = pass.add(runs);
      }
    });
  },
);

/** `tallies` has the counts of each digit's values and, for a sort that may use buckets, its survey after them. */
export function planPasses(
  call: Call,
  extent: Extent,
  shape: PlanShape,
  tallies: IndexArray,
  threads: number,
): IndexArray {
  const table = call.scratch(u32, shape.places * BINS + 3 + 2 * passCount(shape));
  planKernel(
    call,
    { groups: 1, threads: Math.min(threads, BINS) },
    {
      counts: storageWords(tallies, "read"),
      plans: planTable({ words: storageWords(table, "write"), shape }),
      length: lengthOf(extent),
    },
  );
  return table;
}
