// Device time, against CUB and PyTorch.
import { bestPeer, runNativePeers, type PeerTime } from "../peers/native.ts";
import type { Report } from "../report.ts";
import type { Row } from "../row.ts";
import { ROWS } from "../rows.ts";
import type { Settings } from "../settings.ts";
import { chunks, startShare, type Entry, type RunningShare, type Share } from "./share.ts";

const TARGET_LENGTH = 2 ** 26;

/** Prints one table for each workload, backend and tuning. */
export async function deviceTable(settings: Settings, report: Report): Promise<void> {
  const rows = ROWS.filter(settings.selects);
  const peerTimes = await runNativePeers(settings, rows, report);
  const tunings = settings.tune.length > 0 ? settings.tune : [undefined];
  const tables = [...settings.workloads()].flatMap((workload) =>
    settings.backends.flatMap((backend) => tunings.map((tuning) => ({ backend, tuning, workload }))),
  );
  const parts = chunks(rows, Math.ceil(rows.length / Math.max(1, Math.floor(settings.jobs / tables.length))) || 1);
  const shares = tables.flatMap((table) => parts.map((part) => ({ table, part })));
  for (const wave of chunks(shares, settings.jobs)) {
    const started = wave.map(({ table, part }) => ({
      table,
      part,
      running: startShare({ ...table, entries: part.map(({ name }) => ({ row: name, tuning: table.tuning })) }),
    }));
    await Promise.allSettled(started.map(({ running }) => running.checked));
    for (const { table, part, running } of started) {
      await report.attempt({ row: `opening ${table.backend}` }, async () => {
        const device = await running.checked;
        if (part === parts[0]) startTable(report, table, device, peerTimes);
        await timeRows(report, table, part, running, peerTimes);
      });
    }
    // Only now, since a process that ends keeps the driver busy.
    for (const { running } of started) running.stop();
  }
}

type Table = Omit<Share, "entries"> & Pick<Entry, "tuning">;

function startTable(
  report: Report,
  { backend, tuning, workload }: Table,
  device: string,
  peerTimes: readonly PeerTime[],
): void {
  const { length: n, distribution } = workload;
  report.section({ table: "device", backend, device, distribution, tuning });
  const { peerMs: copyMs } = bestPeer(peerTimes, { name: "copy-u32" }, n);
  if (copyMs !== undefined)
    report.note(`(a copy of ${n} u32 takes ${copyMs} ms, ${((8 * n) / copyMs / 1e6).toFixed(0)} GB/s)`);
}

async function timeRows(
  report: Report,
  { backend, workload }: Table,
  rows: readonly Row[],
  running: RunningShare,
  peerTimes: readonly PeerTime[],
): Promise<void> {
  const { length: n, distribution } = workload;
  for (const row of rows) {
    const target = n === TARGET_LENGTH && distribution === "uniform" ? row.targets?.[backend] : undefined;
    await report.attempt({ row: row.name, n }, async () => {
      report.add({ row: row.name, n, ...(await running.timeNext()), ...bestPeer(peerTimes, row, n), target });
    });
  }
}
