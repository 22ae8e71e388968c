// The CPU backend, against the JavaScript that one would write by hand.
import { open } from "../backends.ts";
import { keys, reals, Trial } from "../inputs.ts";
import { elapsed, medianTime } from "../measure.ts";
import type { Workload } from "../random.ts";
import type { Report } from "../report.ts";
import { checkRow, timeUntilIdle } from "../row.ts";
import { rowNamed } from "../rows.ts";
import type { Settings } from "../settings.ts";

interface Contest {
  readonly name: string;
  readonly peer: string;
  readonly target: number;
  /** `out` is reused between runs, as the device's pool reuses its memory. */
  readonly plain: (workload: Workload, out: ArrayBuffer) => unknown;
}

// One loop for each type of array, since a loop that sees two types runs slower.
function sumFloats(items: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < items.length; index++) sum += items[index] ?? 0;
  return sum;
}

function scanFloats(items: Float32Array, sums: Float32Array): void {
  for (let index = 0, sum = 0; index < items.length; index++) sums[index] = sum += items[index] ?? 0;
}

function scanIntegers(items: Uint32Array, sums: Uint32Array): void {
  sums[0] = items[0] ?? 0;
  for (let index = 1; index < items.length; index++) sums[index] = (sums[index - 1] ?? 0) + (items[index] ?? 0);
}

const LOOP = { peer: "plain loop", target: 1 / 1.5 };
const SORT = { peer: "TypedArray.prototype.sort", target: 4 };

const CONTESTS: readonly Contest[] = [
  { name: "reduce-f32", ...LOOP, plain: (workload) => sumFloats(reals.host(workload)) },
  { name: "scan-u32", ...LOOP, plain: (workload, out) => scanIntegers(keys.host(workload), new Uint32Array(out)) },
  { name: "scan-f32", ...LOOP, plain: (workload, out) => scanFloats(reals.host(workload), new Float32Array(out)) },
  { name: "sort-u32", ...SORT, plain: (workload) => keys.host(workload).slice().sort() },
  { name: "sort-f32", ...SORT, plain: (workload) => reals.host(workload).slice().sort() },
];

/** Prints one table for each workload. */
export async function cpuTable(settings: Settings, report: Report): Promise<void> {
  const device = await open("cpu");
  for (const workload of settings.workloads()) {
    report.section({ table: "cpu", backend: "cpu", device: device.info.name, distribution: workload.distribution });
    const [trial, n] = [new Trial(device, workload), workload.length];
    for (const { name, peer, target, plain } of CONTESTS.filter(settings.selects)) {
      await report.attempt({ row: name, n }, async () => {
        const [row, out] = [rowNamed(name), new ArrayBuffer(4 * n)];
        await checkRow(row, trial);
        const ms = await medianTime(settings.warmMs, () => timeUntilIdle(row, trial));
        const peerMs = await medianTime(settings.warmMs, () => elapsed(() => plain(workload, out)));
        report.add({ row: name, n, ms, peer, peerMs, target });
      });
    }
    trial.dispose();
  }
  device.dispose();
}
