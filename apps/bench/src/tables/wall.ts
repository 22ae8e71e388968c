// Time from the call until the queue is idle, against JavaScript libraries on WebGPU.
import { DeviceArray } from "upsweep";
import { open, type BackendName } from "../backends.ts";
import { Trial } from "../inputs.ts";
import { elapsed, medianTime } from "../measure.ts";
import { openPeerGpu, type Library } from "../peers/library.ts";
import { playCanvasSort } from "../peers/playcanvas.ts";
import { tensorFlowTop16 } from "../peers/tensorflow.ts";
import { threeScan } from "../peers/three.ts";
import type { Workload } from "../random.ts";
import type { Report } from "../report.ts";
import { checkRow, timeUntilIdle, type Row } from "../row.ts";
import { rowNamed } from "../rows.ts";
import type { Settings } from "../settings.ts";

interface Contest {
  readonly name: string;
  readonly backend: BackendName;
  readonly libraries: readonly Library[];
  /** The length from which Upsweep should be twice as fast. Below it, it should be ahead. */
  readonly twiceFrom: number;
  /** Whether reading the result is part of the time. */
  readonly reads?: boolean;
}

const CONTESTS: readonly Contest[] = [
  {
    name: "sort-pairs-u32",
    backend: "webgpu",
    libraries: [playCanvasSort("OneSweep"), playCanvasSort("portable")],
    twiceFrom: 2 ** 24,
  },
  { name: "scan-u32", backend: "webgpu", libraries: [threeScan], twiceFrom: 2 ** 24 },
  { name: "topk-16", backend: "webgpu", libraries: [tensorFlowTop16], twiceFrom: 0, reads: true },
  { name: "sort-pairs-u32", backend: "webgpu-portable", libraries: [playCanvasSort("portable")], twiceFrom: 0 },
];

async function timeOurs(row: Row, reads: boolean, trial: Trial, warmMs: number): Promise<number> {
  const read = (): Promise<unknown> => {
    const arrays = Object.values(row.call(trial) ?? {}).filter((part) => part instanceof DeviceArray);
    return Promise.all(arrays.map((array) => array.read()));
  };
  await checkRow(row, trial);
  return medianTime(warmMs, () => (reads ? trial.scope(() => elapsed(read)) : timeUntilIdle(row, trial)));
}

async function timeLibrary(library: Library, portable: boolean, workload: Workload, warmMs: number): Promise<number> {
  const gpu = await openPeerGpu(portable);
  try {
    const peer = await library.prepare(gpu, workload);
    try {
      await peer.run();
      await peer.check();
      return await medianTime(warmMs, () => elapsed(() => peer.run()));
    } finally {
      peer.dispose?.();
    }
  } finally {
    gpu.device.destroy();
  }
}

async function runContest(contest: Contest, trial: Trial, { warmMs }: Settings, report: Report): Promise<void> {
  const { name: row, backend, libraries, twiceFrom, reads = false } = contest;
  const { workload } = trial;
  const n = workload.length;
  const ms = await report.attempt({ row, n }, () => timeOurs(rowNamed(row), reads, trial, warmMs));
  if (ms === undefined) return;
  let compared = false;
  for (const library of libraries) {
    const peer = library.name;
    await report.attempt({ row, n, peer }, async () => {
      const peerMs = await timeLibrary(library, backend === "webgpu-portable", workload, warmMs);
      report.add({ row, n, ms, peer, peerMs, target: n >= twiceFrom ? 2 : 1 });
      compared = true;
    });
  }
  if (!compared) report.add({ row, n, ms });
}

/** Prints one table for each workload, with the adapter's limits and with the defaults. */
export async function wallTable(settings: Settings, report: Report): Promise<void> {
  const selected = CONTESTS.filter(settings.selects);
  for (const backend of new Set(selected.map((contest) => contest.backend))) {
    const contests = selected.filter((contest) => contest.backend === backend);
    const device = await report.attempt({ row: `opening ${backend}` }, () => open(backend));
    if (device === undefined) continue;
    for (const workload of settings.workloads()) {
      if (4 * workload.length > device.capabilities.maxBufferBytes) continue;
      report.section({ table: "wall", backend, device: device.info.name, distribution: workload.distribution });
      const trial = new Trial(device, workload);
      for (const contest of contests) await runContest(contest, trial, settings, report);
      trial.dispose();
    }
    device.dispose();
  }
}
