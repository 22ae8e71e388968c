// Samples the keys to learn, for each place, whether the digits from there up leave buckets that a tile can hold.
//
// Counts of single digits cannot tell, since digits may depend on each other. A wrong guess only costs time.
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
import { argument, defineKernel, storageWords, word, type U32, type Words } from "@upsweep/kernel";
import { forEachItem, itemGrid } from "../../engine/tile-loop.ts";
import type { BucketTuning } from "../../tuning/radix.ts";
import { bitsFrom, DIGIT_BITS, placesOf } from "../digits.ts";

/** A bucket as large as a tile gets this many samples on average. */
const SAMPLES_PER_TILE = 32;
/** Several, so that most threads see a place's flag before they add to a counter that all of them want. */
const SAMPLES_PER_THREAD = 4;
const GOLDEN_RATIO = 0x9e3779b1;

/** The places at which a key may be cut: two passes or more lie above, and something below. */
export const cutsOf = (places: number): number[] => range(places - 1).slice(1);

interface SurveyParameters {
  keys: Reader;
  encoder: KeyEncoder;
  length: U32;
  bits: number;
  stride: number;
  crowdedAt: number;
  slotBits: U32;
  /** A flag for each place, then a table of counters for each cut. */
  tallies: Words;
}

const surveyKernel = defineKernel(
  "surveyKeys",
  (k, { keys, encoder, length, bits, stride, crowdedAt, slotBits, tallies }: SurveyParameters) => {
    const places = placesOf({ bits });
    forEachItem(k, length.div(stride), (sample) => {
      const crowded = cutsOf(places).map((place) => ({ place, flag: tallies.atomicLoad(place) }));
      // A fixed step could fall in with a period of the data.
      const key = encoder(readOne(keys, sample.mul(stride).add(sample.mul(GOLDEN_RATIO).shr(16).rem(stride))));
      const earlier = crowded.map(({ place, flag }) => {
        const cut = place * DIGIT_BITS;
        const parts = range(Math.ceil((bits - cut) / 32)).map((part) => bitsFrom(key, word(cut + 32 * part)));
        // Neighbouring buckets get different counters, where a hash would pile some of them up.
        const bucket = parts.reduceRight((high, low) => high.mul(GOLDEN_RATIO).add(low));
        const slot = bucket.xor(bucket.shr(slotBits)).and(word(1).shl(slotBits).sub(1));
        const counters = tallies.from(
          word(place - 1)
            .shl(slotBits)
            .add(places),
        );
        return k.choose(
          flag.eq(0),
          () => counters.atomic("add", slot, 1),
          () => word(0),
        );
      });
      crowded.forEach(({ place }, at) =>
        k.if(itemAt(earlier, at).eq(crowdedAt - 1), () => tallies.atomicStore(place, 1)),
      );
    });
  },
);

/** A survey that has not been launched yet. */
export interface Survey {
  /** The zeroed words that it needs. It leaves word `place` at zero if the buckets of that place seem small. */
  readonly words: number;
  run(call: Call, keys: DeviceArray, tallies: IndexArray): void;
}

export function planSurvey(extent: Extent, key: RadixKey, { threads, items, crowdedAt }: BucketTuning): Survey {
  const stride = Math.ceil((threads * items) / SAMPLES_PER_TILE);
  const samples = Math.ceil(extent.length / stride);
  const slotBits = Math.ceil(Math.log2(samples));
  const places = placesOf(key);
  return {
    words: places + cutsOf(places).length * 2 ** slotBits,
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
