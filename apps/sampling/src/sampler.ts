// Draws one token for each row of logits, with no wait and no random numbers from the host.
import { f32, gather, lazy, lowerBound, map, scan, sum, topK, u32, u64, uniform } from "upsweep";
import type { DeviceArray, IndexArray, Value } from "upsweep";

/** How to draw. Only a new `topK` can make the device compile again. */
export interface Settings {
  /** Keeps this many of the likeliest tokens. */
  readonly topK: number;
  /** Keeps the fewest of those that hold this share of their probability. */
  readonly topP: number;
  /** Divides the logits. At 0 the likeliest token is always taken. */
  readonly temperature: number;
  /** With the row, it decides the draw. Pass another u32 for each step. */
  readonly seed: number;
}

/** The finalizer of MurmurHash3. */
function scramble(bits: Value<"u32">): Value<"u32"> {
  const once = bits.xor(bits.shr(16)).mul(0x85ebca6b);
  const twice = once.xor(once.shr(13)).mul(0xc2b2ae35);
  return twice.xor(twice.shr(16));
}

/** Above 0 and up to 1. */
const random = (seed: Value<"u32">, row: Value<"u32">): Value<"f32"> =>
  scramble(scramble(seed).add(row.add(1).mul(0x9e3779b9)))
    .shr(8)
    .add(1)
    .cast(f32)
    .mul(2 ** -24);

function check({ topK, topP, temperature, seed }: Settings): void {
  if (!Number.isInteger(topK) || topK < 1) throw new RangeError(`Top-k must be a whole number from 1 up, not ${topK}.`);
  if (!(topP >= 0 && topP <= 1)) throw new RangeError(`Top-p must be from 0 to 1, not ${topP}.`);
  if (!(temperature >= 0 && temperature < Infinity))
    throw new RangeError(`The temperature must be finite, and 0 or more, not ${temperature}.`);
  if (seed >>> 0 !== seed) throw new RangeError(`The seed must be a whole number from 0 to 2^32 - 1, not ${seed}.`);
}

/** Takes logits of the shape [batch, vocabulary] and gives tokens of the shape [batch, 1], which the caller owns. */
export function sampleTokens(logits: DeviceArray<typeof f32>, settings: Settings): IndexArray {
  check(settings);
  const [batch = 0, vocabulary = 0] = logits.shape;
  if (logits.shape.length !== 2 || vocabulary === 0) {
    throw new RangeError(`The logits must have the shape [batch, vocabulary], not [${logits.shape.join(", ")}].`);
  }
  // A plain number would become a constant in the kernel, and each new value would compile another.
  const temperature = uniform(settings.temperature);
  const topP = uniform(settings.temperature === 0 ? 0 : settings.topP);
  const seed = uniform(settings.seed);
  const width = uniform(Math.min(settings.topK, vocabulary));

  return logits.device.scope(() => {
    const best = topK(logits, settings.topK, { nans: "last" });

    // Softmax in fixed point. Integer sums are exact, so a masked token never gains a share by rounding.
    const weights = lazy.map(best.values, (logit, index) => {
      const greatest = best.values.at(index.sub(index.rem(width)));
      return logit
        .sub(greatest)
        .div(temperature)
        .exp()
        .mul(2 ** 31)
        .cast(u32);
    });
    const totals = lazy.map(scan(weights, sum, { dtype: u64 }), (total) => total.cast(f32));

    // One search of each row's running totals finds the last token that top-p keeps, and another the drawn one.
    const rows = lazy.iota(logits.device, [batch, 1]);
    const last = lowerBound(
      totals,
      map(rows, (row) => totals.at(row.add(1).mul(width).sub(1)).mul(topP)),
    );
    const draws = map(gather(totals, last), (total, row) => total.mul(random(seed.as(u32), row)));
    return gather(best.indices, lowerBound(totals, draws));
  });
}
