import type { Trial } from "./inputs.ts";
import { elapsed } from "./measure.ts";
import type { Workload } from "./random.ts";

/** A call to time, and how to tell that it is right. */
export interface Row<Output = unknown> {
  readonly name: string;
  /** The least that the best peer's time over ours should be at 2^26 uniform items, by backend. */
  readonly targets?: Readonly<Record<string, number>>;
  /** The peers' row to compare with where they have none of this name, and how many of it make the same work. */
  readonly like?: { readonly row: string; readonly times: number };
  /** Whether PyTorch may be the best peer. It takes seconds to start, so it runs only for such rows. */
  readonly torch?: boolean;
  call(trial: Trial): Output;
  /** Throws if the output is wrong. */
  check(output: Output, workload: Workload, trial: Trial): Promise<void>;
}

/** Declares a row, giving `check` the type of the call's output. */
export function row<Output>(declaration: Row<Output>): Row {
  return declaration;
}

/** For a call that reads and writes this many words for each item. */
export const streaming = (words: number): Pick<Row, "targets" | "like"> => ({
  targets: { opencl: 0.7, webgpu: 0.7 },
  like: { row: "copy-u32", times: words / 2 },
});

/** Makes the row's call once and checks its output. */
export function checkRow(checked: Row, trial: Trial): Promise<void> {
  return trial.scope(() => checked.check(checked.call(trial), trial.workload, trial));
}

/** The milliseconds from the row's call until the queue is idle. */
export function timeUntilIdle(timed: Row, trial: Trial): Promise<number> {
  return trial.scope(() =>
    elapsed(() => {
      timed.call(trial);
      return trial.device.idle();
    }),
  );
}
