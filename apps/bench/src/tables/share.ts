// One process's part of the device table or of a sweep. It compiles and checks beside the others, and times alone.
import { fork } from "node:child_process";
import { once } from "node:events";
import { tune, type Timing, type TuningOverrides } from "upsweep";
import { open, type BackendName } from "../backends.ts";
import { Trial } from "../inputs.ts";
import { median, medianTime, sample } from "../measure.ts";
import type { Workload } from "../random.ts";
import type { Result } from "../report.ts";
import { checkRow, type Row } from "../row.ts";
import { rowNamed } from "../rows.ts";
import type { Settings } from "../settings.ts";
import { headStartOf } from "./head-start.ts";

/** A row, and the overrides to run it with as JSON. */
export interface Entry {
  readonly row: string;
  readonly tuning: string | undefined;
}

/** Some entries on one backend, with one workload. */
export interface Share {
  readonly backend: BackendName;
  readonly workload: Workload;
  readonly entries: readonly Entry[];
}

type Times = Pick<Result, "ms" | "kernels">;

/** What a process answers: first the device's name, once it has checked its rows, then the times of each. */
type Answer = { readonly value: string | Times } | { readonly error: string };

/** What a process is told when its next row is to be timed. */
interface Turn {
  readonly afterPause: boolean;
}

/** A GPU that has been idle for about this long is several times slower for as long again. */
const WAKING_MS = 600;
let lastTimed = -Infinity;

const total = (timings: Timing[]): number => timings.reduce((sum, { milliseconds }) => sum + milliseconds, 0);

async function timeRow(row: Row, trial: Trial, settings: Settings, headStart: () => void): Promise<Times> {
  const time = (kernels: boolean): Promise<Timing[]> =>
    trial.scope(() => {
      headStart();
      row.call(trial);
      return trial.device.time(() => row.call(trial), { kernels });
    });
  const ms = await medianTime(settings.warmMs, () => time(false).then(total));
  if (!settings.kernels) return { ms };
  const runs = await sample(0, () => time(true));
  const medianAt = (index: number): number => median(runs.map((run) => run[index]?.milliseconds ?? NaN));
  return { ms, kernels: runs[0]?.map(({ name }, index) => ({ name, ms: medianAt(index) })) };
}

const failure = (cause: unknown): Answer => ({ error: cause instanceof Error ? cause.message : String(cause) });

/** The body of a process that {@link startShare} started. */
export async function serveShare(settings: Settings, { backend, workload, entries }: Share): Promise<void> {
  let { warmMs } = settings;
  const answer = async (body: () => Promise<string | Times>): Promise<void> => {
    process.send?.(await body().then((value) => ({ value }), failure));
    const [turn]: Turn[] = await once(process, "message");
    warmMs = Math.max(settings.warmMs, turn?.afterPause === true ? WAKING_MS : 0);
  };
  const timers: (() => Promise<Times>)[] = [];
  await answer(async () => {
    const trial = new Trial(await open(backend), workload);
    const headStart = headStartOf(trial.device);
    for (const { row: name, tuning } of entries) {
      const row = rowNamed(name);
      const overrides: TuningOverrides = JSON.parse(tuning ?? "{}");
      tune(trial.device, overrides);
      const checked = checkRow(row, trial);
      await checked.catch(failure);
      timers.push(async () => {
        await checked;
        tune(trial.device, overrides);
        return timeRow(row, trial, { ...settings, warmMs }, headStart).finally(() => trial.device.trim());
      });
      trial.device.trim();
    }
    headStart();
    return trial.device.info.name;
  });
  for (const timer of timers) await answer(timer);
}

/** A share's process. Its rows are timed one by one, in order. */
export interface RunningShare {
  /** The device's name, once the rows have been checked. */
  readonly checked: Promise<string>;
  timeNext(): Promise<Times>;
  stop(): void;
}

/** Starts this program again, on one share. */
export function startShare(share: Share): RunningShare {
  const child = fork(process.argv[1] ?? "", [...process.argv.slice(2), "--share", JSON.stringify(share)]);
  const ended = once(child, "exit").then((): Answer[] => [{ error: "The row's process ended." }]);
  const receive = async <Value extends string | Times>(): Promise<Value> => {
    const [answer] = await Promise.race([once(child, "message"), ended]);
    if ("error" in answer) throw new Error(answer.error);
    return answer.value;
  };
  return {
    checked: receive(),
    timeNext() {
      if (child.connected) child.send({ afterPause: performance.now() - lastTimed > WAKING_MS } satisfies Turn);
      return receive<Times>().finally(() => (lastTimed = performance.now()));
    },
    stop: () => void child.kill(),
  };
}

/** Cuts a list into parts of `size`. */
export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
