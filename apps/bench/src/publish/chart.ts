// Draws each headline row's ratio to its best peer, as bars on a logarithmic axis that start at 1.
import { size } from "../report.ts";
import { backendName, deviceNames, distinct, type Line } from "./results.ts";

const [WIDTH, LEFT, RIGHT, TOP, BAR, GAP] = [860, 290, 820, 92, 11, 7];
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7"];

// The chart has its own background, so it stays legible where the page's theme is not the system's.
const STYLE = `
  text { font: 13px system-ui, sans-serif; fill: #1f2328 }
  .page { fill: #ffffff } .grid { stroke: #d8dee4 } .par { stroke: #1f2328 }
  .title { font-size: 16px; font-weight: 600 } .figure { font-size: 11px } .end { text-anchor: end } .middle { text-anchor: middle }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 } .page { fill: #0d1117 } .grid { stroke: #30363d } .par { stroke: #e6edf3 }
  }
`;

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const label = (x: number, y: number, text: string, style = ""): string =>
  `<text x="${x.toFixed(1)}" y="${y}" class="${style}">${escaped(text)}</text>`;

const bar = (x: number, y: number, width: number, series: number): string =>
  `<rect x="${x.toFixed(1)}" y="${y}" width="${width.toFixed(1)}" height="${BAR - 1}" fill="${COLOURS[series % COLOURS.length]}"/>`;

/** The SVG's text. Lines without a ratio get no bar. */
export function drawChart(lines: readonly Line[]): string {
  const [rows, backends] = [distinct(lines, (line) => line.row), distinct(lines, (line) => line.backend)];
  const exponents = lines.map((line) => Math.log2(line.ratio ?? 1));
  // The margin leaves room for the figure at the end of a bar.
  const [low, high] = [Math.floor(Math.min(0, ...exponents) - 0.4), Math.ceil(Math.max(1, ...exponents))];
  const xOf = (ratio: number): number => LEFT + ((Math.log2(ratio) - low) / (high - low)) * (RIGHT - LEFT);
  const pitch = backends.length * BAR + GAP;
  const bottom = TOP + rows.length * pitch;

  const axis = Array.from({ length: high - low + 1 }, (_, step) => 2 ** (low + step)).flatMap((ratio) => [
    `<path d="M${xOf(ratio).toFixed(1)} ${TOP - GAP}V${bottom}" class="${ratio === 1 ? "par" : "grid"}"/>`,
    ...[TOP - 14, bottom + 16].map((y) => label(xOf(ratio), y, `${ratio}×`, "middle")),
  ]);
  const legend = backends.flatMap((backend, series) => [
    bar(20 + 90 * series, 69, 14, series),
    label(39 + 90 * series, 78, backendName(backend)),
  ]);
  const bars = rows.flatMap((row, index) => [
    label(LEFT - 12, TOP + index * pitch + (backends.length * BAR) / 2 + 4, row, "end"),
    ...backends.flatMap((backend, series) => {
      const ratio = lines.findLast((line) => line.row === row && line.backend === backend)?.ratio;
      if (ratio === undefined) return [];
      const [x, y] = [xOf(ratio), TOP + index * pitch + series * BAR];
      return [
        bar(Math.min(x, xOf(1)), y, Math.max(1, Math.abs(x - xOf(1))), series),
        label(x + (ratio < 1 ? -4 : 4), y + 9, ratio.toFixed(2), ratio < 1 ? "figure end" : "figure"),
      ];
    }),
  ]);
  const setting = `${deviceNames(lines)}, ${size(lines[0]?.n ?? 0)} items`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 30}" width="${WIDTH}" role="img">`,
    `<style>${STYLE}</style>`,
    `<rect class="page" width="100%" height="100%" rx="6"/>`,
    label(20, 28, "Upsweep's speed over the faster of CUB and PyTorch", "title"),
    label(20, 48, `${setting}, device time. Right of 1× is faster than the peer.`),
    ...legend,
    ...axis,
    ...bars,
    "</svg>\n",
  ].join("\n");
}
