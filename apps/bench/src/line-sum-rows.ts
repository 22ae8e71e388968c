// The rows that reduce and scan along an axis or over segments.
import { argMax, reduce, scan, sum, type DeviceArray, type f32, type GroupingOptions } from "upsweep";
import { checkFloatSums, expectThat } from "./checks.ts";
import { reals, type Trial } from "./inputs.ts";
import { matrixOf, SEGMENTS, type Matrix, type Offsets } from "./layouts.ts";
import type { Workload } from "./random.ts";
import { row, streaming, type Row } from "./row.ts";

type Comparison = Pick<Row, "targets" | "like">;

/** A grouping of `reals`. */
interface Layout {
  on(trial: Trial): { x: DeviceArray<typeof f32>; options: GroupingOptions };
  /** Visits the lines in order. `lineOf` picks a line's items from an array of the input's shape. */
  forEach(workload: Workload, visit: (lineOf: (items: Float32Array) => Float32Array, line: number) => void): void;
}

const inSegments = (offsets: Offsets): Layout => ({
  on: (trial) => ({ x: reals.on(trial), options: { segments: offsets.on(trial) } }),
  forEach(workload, visit) {
    const bounds = offsets.host(workload);
    bounds.subarray(1).forEach((end, line) => visit((items) => items.subarray(bounds[line], end), line));
  },
});

const alongAxis = (matrix: Matrix, axis: 0 | 1): Layout => ({
  on(trial) {
    const shape = matrix(trial.workload.length);
    return {
      x: reals
        .on(trial)
        .slice(0, shape[0] * shape[1])
        .reshape(shape),
      options: { axis },
    };
  },
  forEach({ length }, visit) {
    const [rows, columns] = matrix(length);
    const [lines, count, step, stride] = axis === 1 ? [rows, columns, columns, 1] : [columns, rows, 1, columns];
    for (let line = 0; line < lines; line++) {
      visit((items) => {
        if (stride === 1) return items.subarray(line * step, line * step + count);
        const own = new Float32Array(count);
        for (let index = 0; index < count; index++) own[index] = items[line + index * stride] ?? NaN;
        return own;
      }, line);
    }
  },
});

const reduceRow = (name: string, layout: Layout, comparison: Comparison): Row =>
  row({
    name,
    ...comparison,
    call(trial) {
      const { x, options } = layout.on(trial);
      return reduce(x, sum, options);
    },
    async check(totals, workload) {
      const [items, found] = [reals.host(workload), await totals.read()];
      layout.forEach(workload, (lineOf, line) =>
        checkFloatSums(lineOf(items), found.subarray(line, line + 1), workload, 1),
      );
    },
  });

const scanRow = (name: string, layout: Layout, comparison: Comparison): Row =>
  row({
    name,
    ...comparison,
    call(trial) {
      const { x, options } = layout.on(trial);
      return scan(x, sum, options);
    },
    async check(sums, workload) {
      const [items, found] = [reals.host(workload), await sums.read()];
      layout.forEach(workload, (lineOf) => checkFloatSums(lineOf(items), lineOf(found), workload));
    },
  });

const argMaxRow = (name: string, layout: Layout): Row =>
  row({
    name,
    ...streaming(1),
    call(trial) {
      const { x, options } = layout.on(trial);
      return argMax(x, options).indices;
    },
    async check(indices, workload) {
      const [items, found] = [reals.host(workload), await indices.read()];
      layout.forEach(workload, (lineOf, line) => {
        const own = lineOf(items);
        expectThat(found[line] === own.indexOf(own.reduce((a, b) => Math.max(a, b))), `at line ${line}`);
      });
    },
  });

/** Twice the time that an even row may take. */
const skewed = (words: number): Comparison => streaming(2 * words);

const LONG = 2 ** 22 + 1;

/** Each with the words that a reduction moves for each item, where the matrix fills the workload. */
const MATRICES: readonly [name: string, layout: Layout, words?: number][] = [
  ["rows-32", alongAxis(matrixOf(1, 32), 1), 1 + 1 / 32],
  ["rows-1024", alongAxis(matrixOf(1, 1024), 1), 1],
  ["rows-65536", alongAxis(matrixOf(1, 65536), 1), 1],
  ["axis0-32", alongAxis(matrixOf(0, 32), 0), 1 + 1 / 32],
  ["axis0-1024", alongAxis(matrixOf(0, 1024), 0), 1],
  ["axis0-8192", alongAxis(matrixOf(0, 8192), 0), 1],
  ["axis0-65536", alongAxis(matrixOf(0, 65536), 0), 1],
  ...([0, 1] as const).flatMap((axis): [string, Layout][] => [
    [`3-by-long-axis${axis}`, alongAxis(matrixOf(0, 3, LONG), axis)],
    [`long-by-3-axis${axis}`, alongAxis(matrixOf(1, 3, LONG), axis)],
  ]),
];

/** In the order of the table. */
export const LINE_SUM_ROWS: readonly Row[] = [
  reduceRow("segmented-reduce-len32", inSegments(SEGMENTS.len32), { targets: { opencl: 10, webgpu: 8 } }),
  reduceRow("segmented-reduce-len1024", inSegments(SEGMENTS.len1024), { targets: { opencl: 1.5, webgpu: 1.3 } }),
  reduceRow("segmented-reduce-len65536", inSegments(SEGMENTS.len65536), { targets: { opencl: 1, webgpu: 0.9 } }),
  reduceRow("segmented-reduce-power-law", inSegments(SEGMENTS["power-law"]), skewed(1)),
  reduceRow("segmented-reduce-one-half", inSegments(SEGMENTS["one-half"]), skewed(1)),
  ...Object.entries(SEGMENTS).map(([name, offsets]) =>
    scanRow(`segmented-scan-${name}`, inSegments(offsets), streaming(2)),
  ),
  ...MATRICES.map(([name, layout, words]) =>
    reduceRow(`reduce-${name}`, layout, words === undefined ? {} : streaming(words)),
  ),
  ...MATRICES.map(([name, layout, words]) => scanRow(`scan-${name}`, layout, words === undefined ? {} : streaming(2))),
  argMaxRow("argmax-rows-1024", alongAxis(matrixOf(1, 1024), 1)),
];
