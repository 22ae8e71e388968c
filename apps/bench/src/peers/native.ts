// Runs the programs in peers/, which print their own times as JSON lines.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Report, Result } from "../report.ts";
import type { Row } from "../row.ts";
import type { Settings } from "../settings.ts";

/** One line of a native peer's output. */
export interface PeerTime {
  readonly peer: string;
  readonly row: string;
  readonly n: number;
  readonly ms: number;
}

/** The times of the peers that are present. They run only at powers of two. */
export async function runNativePeers(settings: Settings, rows: readonly Row[], report: Report): Promise<PeerTime[]> {
  const exponents = settings.lengths.map(Math.log2).filter(Number.isInteger).map(String);
  const run = async (peer: string, command: string, args: string[]): Promise<PeerTime[]> => {
    if (exponents.length === 0) return [];
    const times = await report.attempt({ row: "all rows", peer }, async () => {
      const { stdout } = await promisify(execFile)(command, [...args, ...exponents]);
      return (stdout.match(/^\{.*/gm) ?? []).map((line): PeerTime => JSON.parse(line));
    });
    return times ?? [];
  };
  const { cub, torch } = settings;
  if (cub === undefined) report.note("CUB is absent. Compile peers/cub.cu and pass its path with --cub.");
  const needsTorch = torch !== undefined && rows.some((row) => row.torch === true);
  return [
    ...(cub === undefined ? [] : await run("cub", cub, [])),
    ...(needsTorch ? await run("torch", "python3", [torch]) : []),
  ];
}

/** The fastest peer for a row, if any has run it. */
export function bestPeer(
  times: readonly PeerTime[],
  { name, like }: Pick<Row, "name" | "like">,
  length: number,
): Pick<Result, "peer" | "peerMs"> {
  const [best] = times.filter(({ row, n }) => row === (like?.row ?? name) && n === length).sort((a, b) => a.ms - b.ms);
  if (best === undefined) return {};
  if (like === undefined) return { peer: best.peer, peerMs: best.ms };
  return { peer: `${best.peer} ${like.row} x${like.times}`, peerMs: best.ms * like.times };
}
