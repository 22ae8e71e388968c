// Samples the keys to learn, for each place, whether the digits from there up leave buckets that a tile can hold,
// or buckets that each have one key many times over.
//
// Counts of single digits cannot tell, since digits may depend on each other. A wrong guess only costs time.
import { sharedCounters } from "@upsweep/block-primitives";
import {
  lengthOf,
  range,
  reader,
  readOne,
  type Extent,
  type KeyEncoder,
  type RadixKey,
  type Reader,
} from "@upsweep/collective";
import type { Call, DeviceArray, IndexArray } from "@upsweep/core";
import { argument, defineKernel, storageWords, word, type Builder, type U32, type Words } from "@upsweep/kernel";
import { forEachItem, itemGrid } from "../../engine/tile-loop.ts";
import type { BucketTuning } from "../../tuning/radix.ts";
import { bitsFrom, DIGIT_BITS, placesOf } from "../digits.ts";

/** A bucket as large as a tile gets this many samples on average. */
const SAMPLES_PER_TILE = 32;
/** Several, so that most threads see a place's flag before they add to a counter that all of them want. */
const SAMPLES_PER_THREAD = 4;
/** More repeats than this mean that a key has some eight copies or more, which crowd the bins of its tile. */
const SAMPLES_PER_REPEAT = 128;
/** With more clashes than this, most tiles would have keys to move far. */
const REPEATS_PER_CLASH = 256;
const GOLDEN_RATIO = 0x9e3779b1;

/** Four digits tell apart as many buckets as an array can have items. */
export const mostTopPasses = (places: number): number => Math.min(places - 2, 4 + (places % 2));

/** The places at which a key may be cut: two passes or more lie above, and something below. */
export const cutsOf = (places: number): number[] => range(places - 1).slice(1);

/** Words that start at zero. No key is cut at place 0, which leaves the flags of that place free for the counts. */
export interface Findings {
  /** By place: set if some bucket seems too large for a tile. */
  readonly crowded: Words;
  /** By place: set unless the keys seem to be few, and each in a bucket of its own. */
  readonly mixed: Words;
  /** How many samples met their own key again. */
  readonly repeats: Words;
  /** How many met another key in their bucket, at {@link SurveyShape.mendedCut}. */
  readonly clashes: Words;
}

export function findingsIn(tallies: Words, places: number): Findings {
  const [crowded, mixed] = [tallies, tallies.from(places)];
  return { crowded, mixed, repeats: crowded, clashes: mixed };
}

/** What the host knows of a survey. */
export interface SurveyShape {
  /** One in this many keys is sampled. */
  readonly stride: number;
  readonly crowdedAt: number;
  readonly skewedAt: number;
  /** The place, if any, at which repeated keys are cut so that most have a bucket to themselves. */
  readonly mendedCut: number | undefined;
}

/** Whether keys have many copies each, and whether they seldom share a bucket at the mended cut. */
export function judgeRepeats({ repeats, clashes }: Findings, { stride, crowdedAt }: SurveyShape, length: U32) {
  return {
    areRepeated: repeats.load(0).gt(length.div(stride * SAMPLES_PER_REPEAT).add(crowdedAt)),
    seldomClash: clashes.load(0).le(repeats.load(0).div(REPEATS_PER_CLASH)),
  };
}

const hashOf = (words: readonly U32[]): U32 => words.reduceRight((high, low) => high.mul(GOLDEN_RATIO).add(low));

/** Gives the word's earlier mark. Where keys are few, a load spares most threads the turn that an exchange waits for. */
function replaceMark(k: Builder, marked: Words, mark: U32): U32 {
  return k.choose(
    marked.atomicLoad(0).eq(mark),
    () => mark,
    () => marked.atomic("exchange", 0, mark),
  );
}

interface SurveyParameters {
  keys: Reader;
  encoder: KeyEncoder;
  length: U32;
  bits: number;
  shape: SurveyShape;
  slotBits: U32;
  /** The findings, then for each cut a table of slots. A slot has a count, and a hash of the last key that it got. */
  tallies: Words;
}

const surveyKernel = defineKernel(
  "surveyKeys",
  (k, { keys, encoder, length, bits, shape, slotBits, tallies }: SurveyParameters) => {
    const { stride, crowdedAt, mendedCut } = shape;
    const places = placesOf({ bits });
    const { crowded, ...totals } = findingsIn(tallies, places);
    // Every write to a flag that all threads read is slow, so a workgroup gathers its own first.
    const own = findingsIn(sharedCounters(k, "findings", 2 * places), places);
    forEachItem(k, length.div(stride), (sample) => {
      const known = cutsOf(places).map((place) => ({ place, isCrowded: crowded.atomicLoad(place).ne(0) }));
      // A fixed step could fall in with a period of the data.
      const key = encoder(readOne(keys, sample.mul(stride).add(sample.mul(GOLDEN_RATIO).shr(16).rem(stride))));
      const keyMark = hashOf(key).max(1);
      const found = known.map(({ place, isCrowded }) => {
        const cut = place * DIGIT_BITS;
        // Neighbouring buckets get different slots, where a better hash would pile some of them up.
        const bucket = hashOf(range(Math.ceil((bits - cut) / 32)).map((part) => bitsFrom(key, word(cut + 32 * part))));
        const inTable = bucket.xor(bucket.shr(slotBits)).and(word(1).shl(slotBits).sub(1));
        const slot = tallies.from(
          word(place - 1)
            .shl(slotBits)
            .add(inTable)
            .add(places)
            .mul(2),
        );
        const earlier = k.choose(
          isCrowded,
          () => word(0),
          () => slot.atomic("add", 0, 1),
        );
        // The high bits of this mark tell a bucket from others that share its slot.
        const mark =
          place === mendedCut ? bucket.mul(GOLDEN_RATIO).or(255).xor(keyMark.mul(GOLDEN_RATIO).shr(24)) : keyMark;
        const replace = (): U32 => replaceMark(k, slot.from(1), mark);
        const goesOn = place === 1 || place === mendedCut;
        const other = goesOn ? replace() : k.choose(own.mixed.atomicLoad(place).eq(0), replace, () => word(0));
        return { place, earlier, mark, other };
      });
      for (const { place, earlier, mark, other } of found) {
        k.if(earlier.eq(crowdedAt - 1), () => crowded.atomicStore(place, 1));
        k.if(other.ne(0).and(other.ne(mark)), () => {
          own.mixed.atomicStore(place, 1);
          if (place === mendedCut) k.if(other.xor(mark).lt(256), () => void own.clashes.atomic("add", 0, 1));
        });
        if (place === 1) k.if(other.eq(mark), () => void own.repeats.atomic("add", 0, 1));
      }
    });
    k.barrier();
    k.if(k.thread.eq(0), () => {
      for (const place of cutsOf(places))
        k.if(own.mixed.load(place).gt(totals.mixed.atomicLoad(place)), () => totals.mixed.atomicStore(place, 1));
      for (const count of ["repeats", "clashes"] as const)
        k.if(own[count].load(0).ne(0), () => void totals[count].atomic("add", 0, own[count].load(0)));
    });
  },
);

/** A survey that has not been launched yet. */
export interface Survey {
  /** The zeroed words that it needs. Its {@link Findings} come first. */
  readonly words: number;
  readonly shape: SurveyShape;
  run(call: Call, keys: DeviceArray, tallies: IndexArray): void;
}

export function planSurvey(
  extent: Extent,
  key: RadixKey,
  { threads, items, crowdedAt, skewedAt }: BucketTuning,
): Survey {
  const stride = Math.ceil((threads * items) / SAMPLES_PER_TILE);
  const samples = Math.ceil(extent.length / stride);
  const slotBits = Math.ceil(Math.log2(samples));
  const places = placesOf(key);
  // With fewer top passes, most buckets would hold several keys.
  const shape = {
    stride,
    crowdedAt,
    skewedAt,
    mendedCut: mostTopPasses(places) >= 4 ? places - mostTopPasses(places) : undefined,
  };
  return {
    shape,
    words: 2 * (places + cutsOf(places).length * 2 ** slotBits),
    run: (call, keys, tallies) =>
      surveyKernel(call, itemGrid(call, Math.ceil(samples / SAMPLES_PER_THREAD)), {
        keys: reader(keys),
        encoder: key.encoder,
        length: lengthOf(extent),
        bits: key.bits,
        shape,
        slotBits: argument(slotBits),
        tallies: storageWords(tallies, "write"),
      }),
  };
}
