import { checkOptions } from "./options.ts";
import type { Runtime } from "./runtime.ts";

/** The device time of one primitive, or of one of its kernels. */
export interface Timing {
  readonly name: string;
  readonly milliseconds: number;
}

/** What `device.time` reports on. */
export interface TimingOptions {
  /** Time each kernel by itself. */
  readonly kernels?: boolean;
}

export async function timeWork(runtime: Runtime, body: () => unknown, options: TimingOptions): Promise<Timing[]> {
  checkOptions("time", options, { kernels: "boolean" });
  const timings: Promise<Timing>[] = [];
  const outer = runtime.sink;
  runtime.sink = async (primitive, launches) => {
    const batches =
      options.kernels === true
        ? launches.map((launch) => ({ name: launch.name, batch: [launch] }))
        : [{ name: primitive, batch: launches }];
    const timed = batches.map(async ({ name, batch }) => ({ name, milliseconds: await runtime.backend.time(batch) }));
    timings.push(...timed);
    await Promise.all(timed);
  };
  try {
    body();
  } finally {
    runtime.sink = outer;
  }
  return Promise.all(timings).finally(() => runtime.checkOpen());
}
