// How long to run before timing, and how many times to time.

const SAMPLES = 15;
const FEWEST_SAMPLES = 3;
const SAMPLING_MS = 1000;

/** The middle of some numbers. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** Takes samples after `warmMs` of the same work. A GPU that was idle stays slow for a time, not for a count of runs. */
export async function sample<Sample>(warmMs: number, take: () => Promise<Sample>): Promise<Sample[]> {
  const warm = performance.now() + warmMs;
  while (performance.now() < warm) await take();
  const samples: Sample[] = [];
  const deadline = performance.now() + SAMPLING_MS;
  while (samples.length < (performance.now() < deadline ? SAMPLES : FEWEST_SAMPLES)) samples.push(await take());
  return samples;
}

/** The median of {@link sample}'s times. */
export async function medianTime(warmMs: number, take: () => Promise<number>): Promise<number> {
  return median(await sample(warmMs, take));
}

/** The milliseconds that `body` takes, up to the end of its promise if it returns one. */
export async function elapsed(body: () => unknown): Promise<number> {
  const start = performance.now();
  await body();
  return performance.now() - start;
}
