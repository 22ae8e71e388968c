// What a call costs on the host, against fixed budgets.
import { sort } from "upsweep";
import { open, type BackendName } from "../backends.ts";
import { checkSorted } from "../checks.ts";
import { keys, narrow, Trial } from "../inputs.ts";
import { elapsed, medianTime } from "../measure.ts";
import type { Workload } from "../random.ts";
import type { Report } from "../report.ts";
import { checkRow, timeUntilIdle, type Row } from "../row.ts";
import { rowNamed, ROWS } from "../rows.ts";
import type { Settings } from "../settings.ts";

const FIRST_SORT_BUDGET = { peer: "budget", peerMs: 400, target: 1 };
const WARM_CALL_BUDGET = { peer: "budget", peerMs: 0.03, target: 1 };

/** From the call on a fresh device until the queue is idle. A driver's cache on disk may shorten later runs. */
async function timeFirstSort(trial: Trial): Promise<number> {
  const row = rowNamed("sort-u32");
  keys.on(trial);
  await trial.device.idle();
  const ms = await timeUntilIdle(row, trial);
  await checkRow(row, trial);
  return ms;
}

/** Until the call returns. */
async function timeWarmCall(row: Row, trial: Trial, warmMs: number): Promise<number> {
  return medianTime(warmMs, async () => {
    const ms = await trial.scope(() => elapsed(() => row.call(trial)));
    await trial.device.idle();
    return ms;
  });
}

/** Times `measure` while the backend drops what it is given, which leaves the JavaScript above it. */
async function withoutBackend({ device: { runtime } }: Trial, measure: () => Promise<number>): Promise<number> {
  runtime.sink = () => undefined;
  try {
    return await measure();
  } finally {
    runtime.sink = runtime.queue;
  }
}

/** Until `replay()` returns. */
async function timeReplay(trial: Trial, warmMs: number, withDriver: boolean): Promise<number> {
  const row = rowNamed("sort-pairs-u32");
  // Uploads inside the recording would be disposed with it.
  for (const input of [keys, narrow]) input.on(trial);
  using recording = trial.device.record(() => row.call(trial));
  await checkRow({ ...row, call: () => recording.replay() }, trial);
  const time = (): Promise<number> => timeWarmCall({ ...row, call: () => recording.replay() }, trial, warmMs);
  return await (withDriver ? time() : withoutBackend(trial, time));
}

/** From opening a device until sorted keys are on the host. Drivers may have cached the kernels by now. */
async function timeFirstResult(backend: BackendName, workload: Workload): Promise<number> {
  const unsorted = keys.host(workload);
  const start = performance.now();
  using device = await open(backend);
  const sorted = await sort(device.array(unsorted)).read();
  const ms = performance.now() - start;
  checkSorted(unsorted, sorted);
  return ms;
}

/** Prints one table for each workload and backend. */
export async function overheadTable(settings: Settings, report: Report): Promise<void> {
  for (const workload of settings.workloads()) {
    for (const backend of settings.backends) {
      const device = await report.attempt({ row: `opening ${backend}` }, () => open(backend));
      if (device === undefined) continue;
      report.section({ table: "overhead", backend, device: device.info.name, distribution: workload.distribution });
      const [trial, n] = [new Trial(device, workload), workload.length];
      const add = (
        row: string,
        budget: Partial<typeof WARM_CALL_BUDGET>,
        time: () => Promise<number>,
      ): Promise<unknown> =>
        report.attempt({ row, n }, async () => report.add({ row, n, ms: await time(), ...budget }));
      await add("first sort-u32", FIRST_SORT_BUDGET, () => timeFirstSort(trial));
      await add("open, upload, sort-u32, read", {}, () => timeFirstResult(backend, workload));
      await add("replay sort-pairs-u32, with the driver", {}, () => timeReplay(trial, settings.warmMs, true));
      await add("replay sort-pairs-u32", WARM_CALL_BUDGET, () => timeReplay(trial, settings.warmMs, false));
      for (const row of ROWS.filter(settings.selects)) {
        const time = (): Promise<number> => timeWarmCall(row, trial, settings.warmMs);
        await add(`warm call ${row.name}, with the driver`, {}, () => checkRow(row, trial).then(time));
        await add(`warm call ${row.name}`, WARM_CALL_BUDGET, () => withoutBackend(trial, time));
      }
      device.dispose();
    }
  }
}
