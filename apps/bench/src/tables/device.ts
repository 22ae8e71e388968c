// Device time, against CUB and PyTorch.
import { tune, type Device, type Timing, type TuningOverrides } from "upsweep";
import { open } from "../backends.ts";
import { Trial } from "../inputs.ts";
import { median, medianTime, sample } from "../measure.ts";
import { bestPeer, runNativePeers } from "../peers/native.ts";
import type { Report, Result } from "../report.ts";
import { checkRow, type Row } from "../row.ts";
import { ROWS } from "../rows.ts";
import type { Settings } from "../settings.ts";

const TARGET_LENGTH = 2 ** 26;

async function timeRow(row: Row, trial: Trial, settings: Settings): Promise<Pick<Result, "ms" | "kernels">> {
  const time = (kernels: boolean): Promise<Timing[]> =>
    trial.scope(() => trial.device.time(() => row.call(trial), { kernels }));
  const total = (timings: Timing[]): number => timings.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  await checkRow(row, trial);
  const ms = await medianTime(settings.warmMs, () => time(false).then(total));
  if (!settings.kernels) return { ms };
  const runs = await sample(0, () => time(true));
  const medianAt = (index: number): number => median(runs.map((run) => run[index]?.milliseconds ?? NaN));
  return { ms, kernels: runs[0]?.map(({ name }, index) => ({ name, ms: medianAt(index) })) };
}

/** Prints one table for each workload, backend and tuning. */
export async function deviceTable(settings: Settings, report: Report): Promise<void> {
  const rows = ROWS.filter(settings.selects);
  const peerTimes = await runNativePeers(settings, rows, report);
  const devices: { backend: string; tuning: string | undefined; device: Device }[] = [];
  for (const backend of settings.backends) {
    for (const tuning of settings.tune.length > 0 ? settings.tune : [undefined]) {
      await report.attempt({ row: `opening ${backend}` }, async () => {
        const overrides: TuningOverrides = JSON.parse(tuning ?? "{}");
        const device = await open(backend);
        tune(device, overrides);
        devices.push({ backend, tuning, device });
      });
    }
  }
  for (const workload of settings.workloads()) {
    const { length: n, distribution } = workload;
    const { peerMs: copyMs } = bestPeer(peerTimes, { name: "copy-u32" }, n);
    if (copyMs !== undefined)
      report.note(`\ncopy-u32 of ${n}: ${copyMs} ms, ${((8 * n) / copyMs / 1e6).toFixed(0)} GB/s`);
    for (const { backend, tuning, device } of devices) {
      report.section({ table: "device", backend, device: device.info.name, distribution, tuning });
      const trial = new Trial(device, workload);
      for (const row of rows) {
        const target = n === TARGET_LENGTH && distribution === "uniform" ? row.targets?.[backend] : undefined;
        await report.attempt({ row: row.name, n }, async () => {
          const times = await timeRow(row, trial, settings);
          report.add({ row: row.name, n, ...times, ...bestPeer(peerTimes, row, n), target });
        });
      }
      trial.dispose();
    }
  }
  for (const { device } of devices) device.dispose();
}
