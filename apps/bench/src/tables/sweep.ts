// Times rows under many tunings in one run, and prints the best for each family of kernels.
import { readFileSync } from "node:fs";
import type { BackendName } from "../backends.ts";
import type { Workload } from "../random.ts";
import type { Report } from "../report.ts";
import type { Settings } from "../settings.ts";
import { chunks, startShare, type Entry } from "./share.ts";

/** Tunings of one family to try on some rows. A list in a candidate stands for each of its values. */
interface Sweep {
  readonly family: string;
  readonly rows: readonly string[];
  /** Default: all that are asked for. */
  readonly backends?: readonly BackendName[];
  readonly candidates: readonly Readonly<Record<string, unknown>>[];
}

const SHIPPED = "{}";

/** The overrides that a sweep tries, as JSON. The first has none. */
function tuningsOf({ family, candidates }: Sweep): string[] {
  const choices = candidates.flatMap((candidate) =>
    Object.entries(candidate).reduce<object[]>(
      (partial, [field, values]) =>
        partial.flatMap((chosen) => [values].flat().map((value) => ({ ...chosen, [field]: value }))),
      [{}],
    ),
  );
  return [SHIPPED, ...choices.map((choice) => JSON.stringify({ [family]: choice }))];
}

const keyOf = ({ row, tuning }: Entry): string => `${row} ${tuning}`;

/** Gives the time of each entry that passed its check. */
async function timeEntries(
  settings: Settings,
  report: Report,
  backend: BackendName,
  workload: Workload,
  entries: readonly Entry[],
) {
  const parts = chunks(entries, Math.ceil(entries.length / settings.jobs));
  const started = parts.map((part) => ({ part, running: startShare({ backend, workload, entries: part }) }));
  await Promise.allSettled(started.map(({ running }) => running.checked));
  const device = await report.attempt({ row: `opening ${backend}` }, async () => started[0]?.running.checked);
  report.section({ table: "sweep", backend, device, distribution: workload.distribution });
  const times = new Map<string, number>();
  for (const { part, running } of started) {
    for (const entry of part) {
      await report.attempt({ row: keyOf(entry) }, async () => {
        const timed = await running.timeNext();
        times.set(keyOf(entry), timed.ms);
        const peerMs = times.get(keyOf({ ...entry, tuning: SHIPPED }));
        report.add({ ...entry, n: workload.length, ...timed, peer: "as shipped", peerMs });
      });
    }
  }
  for (const { running } of started) running.stop();
  return times;
}

/** Prints one table for each workload and backend. */
export async function sweepTable(settings: Settings, report: Report): Promise<void> {
  const listed: Sweep[] = JSON.parse(readFileSync(settings.sweep ?? "sweep.json", "utf8"));
  for (const workload of settings.workloads()) {
    for (const backend of settings.backends) {
      const sweeps = listed
        .map((sweep) => ({ ...sweep, rows: sweep.rows.filter((name) => settings.selects({ name })) }))
        .filter(({ rows, backends }) => rows.length > 0 && (backends?.includes(backend) ?? true));
      const entries = sweeps.flatMap((sweep) =>
        sweep.rows.flatMap((row) => tuningsOf(sweep).map((tuning) => ({ row, tuning }))),
      );
      if (entries.length === 0) continue;
      const times = await timeEntries(settings, report, backend, workload, [
        ...new Map(entries.map((entry) => [keyOf(entry), entry])).values(),
      ]);
      for (const sweep of sweeps) report.note(bestOf(sweep, times));
    }
  }
}

/** Names the tuning with the greatest geometric mean of speed-ups over a sweep's rows. */
function bestOf(sweep: Sweep, times: ReadonlyMap<string, number>): string {
  const timeOf = (row: string, tuning: string): number => times.get(keyOf({ row, tuning })) ?? Infinity;
  const speedUp = (tuning: string): number =>
    sweep.rows.reduce((product, row) => (product * timeOf(row, SHIPPED)) / timeOf(row, tuning), 1) **
    (1 / sweep.rows.length);
  const best = tuningsOf(sweep).reduce((a, b) => (speedUp(b) > speedUp(a) ? b : a));
  const verdict = best === SHIPPED ? "as shipped" : `${best}, ${speedUp(best).toFixed(2)} times as fast`;
  return `Best ${sweep.family} for ${sweep.rows.join(", ")}: ${verdict}`;
}
