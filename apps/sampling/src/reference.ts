// The same sampler in plain JavaScript.
import type { Settings } from "./sampler.ts";

/** Logits on the host, row after row. */
export interface Logits {
  readonly values: Float32Array;
  readonly vocabulary: number;
}

function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Above 0 and up to 1. */
const random = (seed: number, row: number): number =>
  ((scramble(scramble(seed) + Math.imul(row + 1, 0x9e3779b9)) >>> 8) + 1) * 2 ** -24;

/** Seeded logits with a long tail, as a language model's have. */
export function generateLogits(batch: number, vocabulary: number): Logits {
  const values = new Float32Array(batch * vocabulary).map((_, index) => -Math.log(random(12345, index)));
  return { values, vocabulary };
}

/** Best first, leaving out masked tokens. It sorts only those that beat the worst kept so far. */
function likeliest(row: Float32Array, count: number): { token: number; logit: number }[] {
  const kept: { token: number; logit: number }[] = [];
  let worst = -Infinity;
  const trim = (): void => {
    kept.sort((one, other) => other.logit - one.logit).splice(count);
    worst = kept[count - 1]?.logit ?? worst;
  };
  for (let token = 0; token < row.length; token++) {
    const logit = row[token] ?? NaN;
    if (logit > worst && kept.push({ token, logit }) === 2 * count) trim();
  }
  trim();
  return kept;
}

/** One token for each row. `stretch` scales the two thresholds, to show what rounding could change. */
export function plainSample({ values, vocabulary }: Logits, settings: Settings, stretch = 1): Uint32Array {
  return new Uint32Array(values.length / vocabulary).map((_, row) => {
    const best = likeliest(values.subarray(row * vocabulary, (row + 1) * vocabulary), settings.topK);
    const greatest = best[0]?.logit ?? 0;
    let total = 0;
    const totals = best.map(({ logit }) => (total += Math.exp((logit - greatest) / settings.temperature)));
    const reaching = (limit: number): number => totals.findIndex((sum) => sum >= Math.min(limit * stretch, total));
    const nucleus = totals[reaching(total * settings.topP)] ?? 0;
    return best[settings.temperature === 0 ? 0 : reaching(nucleus * random(settings.seed, row))]?.token ?? 0;
  });
}

/** Whether the tokens are the reference's, but for draws so near a boundary that f32 may round across it. */
export function agrees(tokens: Uint32Array, logits: Logits, settings: Settings): boolean {
  const [earliest, latest] = [plainSample(logits, settings, 1 - 1e-5), plainSample(logits, settings, 1 + 1e-5)];
  const isRight = (first: number, row: number): boolean => {
    const logitOf = (token = NaN): number => logits.values[row * logits.vocabulary + token] ?? NaN;
    if (first === latest[row]) return tokens[row] === first;
    return logitOf(tokens[row]) <= logitOf(first) && logitOf(tokens[row]) >= logitOf(latest[row]);
  };
  return tokens.length === earliest.length && earliest.every(isRight);
}
