// The inputs of peers/cub.cu. Each is generated once for a workload and uploaded once for a device.
import { f32, record, u32, u64, type Device, type DeviceArray, type DType } from "upsweep";
import { generateWords, type Workload } from "./random.ts";

/** One workload on one device. */
export class Trial {
  readonly device: Device;
  readonly workload: Workload;
  readonly uploads: DeviceArray[] = [];

  constructor(device: Device, workload: Workload) {
    this.device = device;
    this.workload = workload;
  }

  /** Runs `body`, then frees the arrays that it made before its first `await`. Uploaded inputs stay. */
  async scope<Result>(body: () => Promise<Result>): Promise<Result> {
    const [result] = await this.device.scope(async () => [await body(), this.uploads] as const);
    return result;
  }

  /** Frees the uploaded inputs. */
  dispose(): void {
    for (const array of this.uploads) array.dispose();
    this.device.trim();
  }
}

/** An input, on the host and on a trial's device. */
export interface Input<D extends DType, Data> {
  host(workload: Workload): Data;
  on(trial: Trial): DeviceArray<D>;
}

function memoized<Key extends object, Value>(
  make: (key: Key) => Value,
  isUsable: (value: Value) => boolean = () => true,
): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    const known = made.get(key);
    const value = known !== undefined && isUsable(known) ? known : make(key);
    made.set(key, value);
    return value;
  };
}

/** Declares an input. */
export function input<D extends DType, Data extends ArrayBufferView>(
  dtype: D,
  generate: (workload: Workload) => Data,
): Input<D, Data> {
  const host = memoized(generate);
  const upload = ({ device, workload, uploads }: Trial): DeviceArray<D> => {
    const array = device.array(host(workload).buffer, { dtype });
    uploads.push(array);
    return array;
  };
  // A row that throws loses the inputs that it was the first to use.
  return { host, on: memoized(upload, (array) => !array.disposed) };
}

/** Random u64 items, as pairs of words. */
export const wide = input(u64, generateWords);

/** Random u32 items. */
export const keys = input(u32, (workload) => {
  const [words, items] = [wide.host(workload), new Uint32Array(workload.length)];
  for (let index = 0; index < items.length; index++) items[index] = words[2 * index] ?? 0;
  return items;
});

/** Random u32 items below 2^16. */
export const narrow = input(u32, (workload) => {
  const items = keys.host(workload).slice();
  // Only the top bits of a ramp are in order.
  const shift = workload.distribution === "sorted" || workload.distribution === "reversed" ? 16 : 0;
  for (let index = 0; index < items.length; index++) items[index] = ((items[index] ?? 0) >>> shift) & 0xffff;
  return items;
});

/** Random f32 items in [-1, 1). */
export const reals = input(f32, (workload) => {
  const [words, items] = [wide.host(workload), new Float32Array(workload.length)];
  for (let index = 0; index < items.length; index++) items[index] = ((words[2 * index + 1] ?? 0) >>> 8) / 2 ** 23 - 1;
  return items;
});

/** Keys 0, 1, 2 and so on, each `run` times. */
function runsOf(run: number) {
  return input(u32, ({ length }) => {
    const items = new Uint32Array(length);
    for (let index = 0; index < length; index++) items[index] = index / run;
    return items;
  });
}

/** Each item's own index. */
export const indices = runsOf(1);

/** Keys in runs of 16. */
export const runs = runsOf(16);

/** 2-by-2 matrices of u32. Their determinants are odd, so that long products do not decay to zero. */
export const matrices = input(record({ a: u32, b: u32, c: u32, d: u32 }), (workload) => {
  const [words, items] = [wide.host(workload), new Uint32Array(4 * workload.length)];
  for (let index = 0; index < words.length; index += 2) {
    const low = words[index] ?? 0;
    const high = words[index + 1] ?? 0;
    items[2 * index] = low | 1;
    items[2 * index + 1] = high << 1;
    items[2 * index + 2] = low >>> 7;
    items[2 * index + 3] = (high >>> 5) | 1;
  }
  return items;
});

/** Records of a `narrow` group and a `reals` score. */
export const hits = input(record({ group: u32, score: f32 }), (workload) => {
  const [groups, scores] = [narrow.host(workload), new Uint32Array(reals.host(workload).buffer)];
  const items = new Uint32Array(2 * workload.length);
  for (let index = 0; index < groups.length; index++) {
    items[2 * index] = groups[index] ?? 0;
    items[2 * index + 1] = scores[index] ?? 0;
  }
  return items;
});

/** The lengths of the whole runs of `runs`. */
export const runLengths = input(u32, ({ length }) => new Uint32Array(Math.floor(length / 16)).fill(16));
