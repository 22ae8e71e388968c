// Lays results out as Markdown tables, with a group of columns for each backend.
import { isMiss, size } from "../report.ts";
import { backendName, deviceNames, distinct, type Line } from "./results.ts";

type Column = readonly [heading: string, cell: (group: readonly Line[]) => string | undefined];

const milliseconds = (ms: number | undefined): string | undefined =>
  ms === undefined ? undefined : ms >= 100 ? ms.toFixed(0) : ms.toPrecision(3);

function peerName(peer: string | undefined): string | undefined {
  return peer
    ?.replace(/^cub copy-u32/, "copy")
    .replace(/^cub\b/, "CUB")
    .replace(/^torch\b/, "PyTorch")
    .replace(/ x([\d.]+)$/, (_, times) => (times === "1" ? "" : ` × ${Number(Number(times).toPrecision(2))}`));
}

function ratioCell(line: Line): string | undefined {
  const ratio = line.ratio?.toFixed(2);
  if (ratio === undefined || line.target === undefined) return ratio;
  return `${ratio} (${Number(line.target.toFixed(2))})${isMiss(line) ? " **miss**" : ""}`;
}

function backendColumns(backend: string, table: string): Column[] {
  // A later run of the same row replaces an earlier one.
  const column = (heading: string, cell: (line: Line) => string | undefined): Column => [
    heading,
    (group) => {
      const line = group.findLast((each) => each.backend === backend);
      return line === undefined ? undefined : cell(line);
    },
  ];
  const rate = ({ n = 0, ms }: Line): string | undefined =>
    ms === undefined ? undefined : ((4 * n) / ms / 1e6).toPrecision(3);
  return [
    column(`${backendName(backend)} ms`, (line) => (line.error === undefined ? milliseconds(line.ms) : "**failed**")),
    table === "transfer" ? column("GB/s", rate) : column("Ratio (target)", ratioCell),
  ];
}

/** Padded as the formatter would. */
function markdown(heading: readonly string[], body: readonly (readonly string[])[]): string {
  const widths = heading.map((_, at) => Math.max(3, ...[heading, ...body].map((cells) => cells[at]?.length ?? 0)));
  return [heading, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" | ")} |`)
    .join("\n");
}

/** The lines of one table, under a sentence that names their devices. */
export function printTable(table: string, lines: readonly Line[]): string {
  // Each backend of the wall table has its own run of the peers.
  const keyOf = (line: Line): string =>
    JSON.stringify([line.row, line.n, line.distribution, table === "wall" ? [line.backend, line.peer] : null]);
  const groups = distinct(lines, keyOf).map((key) => lines.filter((line) => keyOf(line) === key));
  const timedPeer = (group: readonly Line[]): Line | undefined => group.findLast((line) => line.peerMs !== undefined);
  const lengths = distinct(lines, (line) => size(line.n ?? 0));
  const mixed = lines.some((line) => (line.distribution ?? "uniform") !== "uniform");
  const columns: Column[] = [
    ["Row", ([line]) => line?.row],
    ["Items", ([line]) => (lengths.length > 1 && table !== "transfer" ? size(line?.n ?? 0) : undefined)],
    ["Input", ([line]) => (mixed ? line?.distribution : undefined)],
    ["Peer", (group) => peerName(timedPeer(group)?.peer)],
    ["Peer ms", (group) => milliseconds(timedPeer(group)?.peerMs)],
    ...distinct(lines, (line) => line.backend).flatMap((backend) => backendColumns(backend, table)),
  ];
  const shown = columns.filter(([, cell]) => groups.some((group) => cell(group) !== undefined));
  const items = lengths.length === 1 && table !== "transfer" ? `, ${lengths.join("")} items` : "";
  const body = groups.map((group) => shown.map(([, cell]) => cell(group) ?? ""));
  const headings = shown.map(([heading]) => heading);
  return `Device: ${deviceNames(lines)}${items}.\n\n${markdown(headings, body)}`;
}
