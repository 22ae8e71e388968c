// What a call costs on the host, against fixed budgets.
import { open } from "../backends.ts";
import { keys, Trial } from "../inputs.ts";
import { elapsed, medianTime } from "../measure.ts";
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

/** Until the call returns, the driver's own calls included. */
async function timeWarmCall(row: Row, trial: Trial, warmMs: number): Promise<number> {
  await checkRow(row, trial);
  return medianTime(warmMs, async () => {
    const ms = await trial.scope(() => elapsed(() => row.call(trial)));
    await trial.device.idle();
    return ms;
  });
}

/** Prints one table for each workload and backend. */
export async function overheadTable(settings: Settings, report: Report): Promise<void> {
  for (const workload of settings.workloads()) {
    for (const backend of settings.backends) {
      const device = await report.attempt({ row: `opening ${backend}` }, () => open(backend));
      if (device === undefined) continue;
      report.section({ table: "overhead", backend, device: device.info.name, distribution: workload.distribution });
      const [trial, n] = [new Trial(device, workload), workload.length];
      const add = (row: string, budget: typeof WARM_CALL_BUDGET, time: () => Promise<number>): Promise<unknown> =>
        report.attempt({ row, n }, async () => report.add({ row, n, ms: await time(), ...budget }));
      await add("first sort-u32", FIRST_SORT_BUDGET, () => timeFirstSort(trial));
      for (const row of ROWS.filter(settings.selects)) {
        await add(`warm call ${row.name}`, WARM_CALL_BUDGET, () => timeWarmCall(row, trial, settings.warmMs));
      }
      device.dispose();
    }
  }
}
