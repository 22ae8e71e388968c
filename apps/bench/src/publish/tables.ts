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

/** One line for each row, with a column for each backend and each of the headings that `columnOf` gives. */
function printGrid(
  lines: readonly Line[],
  columnOf: (line: Line) => string,
  cellOf: (line: Line, ofRow: readonly Line[]) => string | undefined,
): string {
  const columns = distinct(lines, (line) => line.backend).flatMap((backend) =>
    distinct(lines, columnOf).map((column, at) => ({ backend, column, isFirst: at === 0 })),
  );
  const body = distinct(lines, (line) => line.row).map((row) => [
    row,
    ...columns.map(({ backend, column }) => {
      const ofRow = lines.filter((line) => line.row === row && line.backend === backend);
      const line = ofRow.findLast((each) => columnOf(each) === column);
      return line?.error === undefined ? ((line && cellOf(line, ofRow)) ?? "") : "**failed**";
    }),
  ]);
  const headings = columns.map(({ backend, column, isFirst }) =>
    isFirst ? `${backendName(backend)} ${column}` : column,
  );
  return markdown(["Row", ...headings], body);
}

/** Each row's ratio at each length. */
export function printSizes(lines: readonly Line[]): string {
  const grid = printGrid(
    lines,
    ({ n = 0 }) => size(n),
    ({ ratio }) => ratio?.toFixed(2),
  );
  return `Device: ${deviceNames(lines)}.\n\n${grid}`;
}

/** The most that skewed input may cost, as a multiple of uniform input. */
const MOST_SKEW_COST = 1.5;

/** Each row's time on uniform input, and on each other as a multiple of that. The lines must have one length. */
export function printSkews(lines: readonly Line[]): string {
  const grid = printGrid(
    lines,
    ({ distribution = "" }) => (distribution === "uniform" ? "uniform ms" : distribution),
    ({ distribution, ms = NaN }, ofRow) => {
      if (distribution === "uniform") return milliseconds(ms);
      const cost = ms / (ofRow.findLast((line) => line.distribution === "uniform")?.ms ?? NaN);
      return `${cost.toFixed(2)}${cost > MOST_SKEW_COST ? " **miss**" : ""}`;
    },
  );
  return `Device: ${deviceNames(lines)}, ${lines[0]?.n?.toLocaleString("en-US")} items.\n\n${grid}`;
}
