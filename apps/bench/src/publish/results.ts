// Reads back the JSON lines that the benchmark wrote.
import { readFileSync } from "node:fs";
import type { Result } from "../report.ts";

/** One JSON line: a result or a failure, with the context of its table. */
export interface Line extends Partial<Result> {
  readonly table: string;
  readonly backend: string;
  readonly device: string;
  readonly row: string;
  readonly distribution?: string;
  readonly tuning?: string;
  readonly ratio?: number;
  readonly error?: string;
}

/** The rows in the chart, in its order. A peer does the same job on each. */
export const HEADLINE_ROWS: readonly string[] = [
  "sort-u32",
  "sort-u32-16bit-values",
  "sort-u64",
  "sort-pairs-u32",
  "sort-pairs-f32",
  "merge-sort-u32",
  "segmented-sort-pairs-len32",
  "segmented-sort-pairs-len1024",
  "segmented-sort-pairs-len65536",
  "sort-rows-32",
  "sort-rows-1024",
  "sort-rows-65536",
  "sort-axis0-1024",
  "topk-16",
  "topk-1024",
  "topk-50-rows-131072",
  "reduce-f32",
  "segmented-reduce-len32",
  "segmented-reduce-len1024",
  "segmented-reduce-len65536",
  "scan-u32",
  "scan-f32",
  "select-u32-half",
  "reduce-by-key-run16",
  "histogram-256",
];

const BACKEND_NAMES: Readonly<Record<string, string>> = {
  opencl: "OpenCL",
  webgpu: "WebGPU",
  "webgpu-portable": "WebGPU, default limits",
  cpu: "CPU",
};

/** A backend's name in prose. */
export const backendName = (backend: string): string => BACKEND_NAMES[backend] ?? backend;

/** The distinct values that `pick` gives, in the order of their first lines. */
export const distinct = <Value>(lines: readonly Line[], pick: (line: Line) => Value): Value[] => [
  ...new Set(lines.map(pick)),
];

/** The devices of some lines, each named once, though Dawn writes names in lower case and with hyphens. */
export function deviceNames(lines: readonly Line[]): string {
  const keyOf = ({ device }: Line): string => device.toLowerCase().replaceAll(/\W/g, "");
  return distinct(lines, (line) => lines.find((first) => keyOf(first) === keyOf(line))?.device).join(", ");
}

function parseLine(text: string, where: string): Line {
  try {
    const line: Line = JSON.parse(text);
    if (typeof line.row === "string") return line;
  } catch {
    // Reported below.
  }
  throw new Error(`${where} is no result of the benchmark. Pass a file that --json wrote.`);
}

/** Upsweep's times and failures with default tuning, in the order of the file. */
export function readResults(path: string): Line[] {
  return readFileSync(path, "utf8")
    .split("\n")
    .flatMap((text, index) => (text.trim() === "" ? [] : [parseLine(text, `Line ${index + 1} of ${path}`)]))
    .filter((line) => line.n !== undefined && line.tuning === undefined)
    .filter((line) => line.error === undefined || line.peer === undefined);
}

/** The headline rows of the device table, on uniform input of the greatest length that has a peer. */
export function headlineOf(lines: readonly Line[]): Line[] {
  const device = lines.filter((line) => line.table === "device" && line.distribution === "uniform");
  const length = Math.max(...device.map((line) => (line.ratio === undefined ? 0 : (line.n ?? 0))));
  return HEADLINE_ROWS.flatMap((row) => device.filter((line) => line.row === row && line.n === length));
}
