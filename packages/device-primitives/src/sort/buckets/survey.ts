// Samples the keys to learn, for each place, whether the digits from there up leave buckets that a tile can hold,
// or buckets that each have one key many times over.
//
// Counts of single digits cannot tell, since digits may depend on each other. A wrong guess only costs time.
import { forEachIndex, sharedCounters } from "@upsweep/block-primitives";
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
import { itemAt, type Call, type DeviceArray, type IndexArray } from "@upsweep/core";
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
const GOLDEN_RATIO = 0x9e3779b1;

/** The places at which a key may be cut: two passes or more lie above, and something below. */
export const cutsOf = (places: number): number[] => range(places - 1).slice(1);

/** Flags by place, which start at zero. */
export interface Findings {
  /** Set if some bucket seems too large for a tile, or keys repeat too often. */
  readonly crowded: Words;
  /** Set unless the keys seem to be few, and each in a bucket of its own. */
  readonly mixed: Words;
}

export const findingsIn = (tallies: Words, places: number): Findings => ({
  crowded: tallies,
  mixed: tallies.from(places),
});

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
  stride: number;
  crowdedAt: number;
  slotBits: U32;
  /** The findings, then for each cut a table of slots. A slot has a count, and a hash of the last key that it got. */
  tallies: Words;
}

const surveyKernel = defineKernel(
  "surveyKeys",
  (k, { keys, encoder, length, bits, stride, crowdedAt, slotBits, tallies }: SurveyParameters) => {
    const places = placesOf({ bits });
    const { crowded, mixed } = findingsIn(tallies, places);
    // No key is cut at place 0, which leaves that flag free to count the repeats.
    const [samples, repeats] = [length.div(stride), crowded];
    // Every write to a flag that all threads read is slow, so a workgroup gathers its own first.
    const [ownMixed, ownRepeats] = [sharedCounters(k, "mixed", places), sharedCounters(k, "repeats", 1)];
    forEachItem(k, samples, (sample) => {
      const known = cutsOf(places).map((place) => ({ place, isCrowded: crowded.atomicLoad(place).ne(0) }));
      // A fixed step could fall in with a period of the data.
      const key = encoder(readOne(keys, sample.mul(stride).add(sample.mul(GOLDEN_RATIO).shr(16).rem(stride))));
      const mark = hashOf(key).max(1);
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
        const replace = (): U32 => replaceMark(k, slot.from(1), mark);
        // The finest table goes on, to count repeats.
        const other = place === 1 ? replace() : k.choose(ownMixed.atomicLoad(place).eq(0), replace, () => word(0));
        return { place, earlier, other };
      });
      for (const { place, earlier, other } of found) {
        k.if(earlier.eq(crowdedAt - 1), () => crowded.atomicStore(place, 1));
        k.if(other.ne(0).and(other.ne(mark)), () => ownMixed.atomicStore(place, 1));
      }
      k.if(itemAt(found, 0).other.eq(mark), () => void ownRepeats.atomic("add", 0, 1));
    });
    k.barrier();
    forEachIndex(k, places, (place) =>
      k.if(ownMixed.load(place).gt(mixed.atomicLoad(place)), () => mixed.atomicStore(place, 1)),
    );
    k.if(k.thread.eq(0).and(ownRepeats.load(0).ne(0)), () => {
      const [own, most] = [ownRepeats.load(0), samples.div(SAMPLES_PER_REPEAT).add(crowdedAt)];
      const before = repeats.atomic("add", 0, own);
      k.if(before.le(most).and(before.add(own).gt(most)), () =>
        cutsOf(places).forEach((place) => crowded.atomicStore(place, 1)),
      );
    });
  },
);

/** A survey that has not been launched yet. */
export interface Survey {
  /** The zeroed words that it needs. Its {@link Findings} come first. */
  readonly words: number;
  run(call: Call, keys: DeviceArray, tallies: IndexArray): void;
}

export function planSurvey(extent: Extent, key: RadixKey, { threads, items, crowdedAt }: BucketTuning): Survey {
  const stride = Math.ceil((threads * items) / SAMPLES_PER_TILE);
  const samples = Math.ceil(extent.length / stride);
  const slotBits = Math.ceil(Math.log2(samples));
  const places = placesOf(key);
  return {
    words: 2 * (places + cutsOf(places).length * 2 ** slotBits),
    run: (call, keys, tallies) =>
      surveyKernel(call, itemGrid(call, Math.ceil(samples / SAMPLES_PER_THREAD)), {
        keys: reader(keys),
        encoder: key.encoder,
        length: lengthOf(extent),
        bits: key.bits,
        stride,
        crowdedAt,
        slotBits: argument(slotBits),
        tallies: storageWords(tallies, "write"),
      }),
  };
}
