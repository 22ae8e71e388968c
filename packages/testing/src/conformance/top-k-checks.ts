// What the cases of top-k share.
import type { Decomposer } from "@upsweep/collective";
import type { Device, DeviceArray, DType } from "@upsweep/core";
import { topK, topKByKey, tune, type TopKTuning } from "@upsweep/device-primitives";
import { expectItems, Items } from "../harness/index.ts";
import { topKIndices, type TopKOrder } from "../reference/top-k.ts";

/** One call. `fields` tells the reference what `by` does. */
export interface TopKTrial<D extends DType> extends TopKOrder {
  readonly k: number;
  readonly by?: Decomposer<D>;
  /** Makes the items that many rows. */
  readonly rows?: number;
  /** With these, the call is `topKByKey`. */
  readonly values?: Items;
  /** The keys as they are on the device, where that is not a plain upload. */
  readonly given?: DeviceArray<D>;
}

/** Compares one call with the serial reference. */
export async function checkTopK<D extends DType>(device: Device, keys: Items<D>, trial: TopKTrial<D>): Promise<void> {
  const { k, by, rows = 1, values, smallest, sorted, nans } = trial;
  const length = keys.length / rows;
  const upload = <T extends DType>(items: Items<T>): DeviceArray<T> =>
    items.upload(device).reshape(rows === 1 ? [items.length] : [rows, length]);
  const lines = topKIndices(keys, rows, k, trial);
  const flat = lines.flatMap((indices, row) => indices.map((index) => row * length + index));
  const label = `${keys.dtype.name} [${rows}, ${length}], ${JSON.stringify({ k, smallest, sorted, nans })}`;
  const [given, options] = [trial.given ?? upload(keys), { smallest, sorted, nans, by }];
  if (values === undefined) {
    const result = topK(given, k, options);
    await expectItems(result.indices, Items.indices(lines.flat()), `${label}: indices`);
    return expectItems(result.values, keys.gather(flat), `${label}: values`);
  }
  const result = topKByKey(given, upload(values), k, options);
  await expectItems(result.values, values.gather(flat), `${label}: values`);
  return expectItems(result.keys, keys.gather(flat), `${label}: keys`);
}

/** Tunings under which a few thousand items take each of the paths. */
export const TOP_K_PATHS = {
  "one workgroup": { stepCandidates: 2 ** 20, soloCandidates: 2 ** 20 },
  "one workgroup and levels": { stepCandidates: 1, sortRoom: 64 },
  "the whole device": { stepCandidates: 2 ** 20, soloCandidates: 1, fillingLines: 8 },
  "the whole device and a level": { stepCandidates: 1, soloCandidates: 1, fillingLines: 8 },
} satisfies Record<string, Partial<TopKTuning>>;

/** Runs `body` under each tuning of {@link TOP_K_PATHS}. */
export async function onEveryPath(device: Device, body: () => Promise<void>): Promise<void> {
  for (const [path, tuning] of Object.entries(TOP_K_PATHS)) {
    tune(device, { topK: tuning });
    await body().catch((cause: unknown) => {
      throw new Error(`With ${path}: ${String(cause)}`, { cause });
    });
  }
}
