// The rows that sort along an axis or in segments. The values are indices, as PyTorch's sorts return.
import { sortByKey, u32 } from "upsweep";
import { expectThat } from "./checks.ts";
import { indices, input, reals } from "./inputs.ts";
import { row, type Row } from "./row.ts";

type Comparison = Pick<Row, "targets" | "like" | "torch">;

/** The line of `count` items, `stride` apart from `start` on, must be sorted stably, with `origins` as their indices. */
function lineChecker(keys: Float32Array, sorted: Float32Array, origins: Uint32Array) {
  return (start: number, count: number, stride: number): void => {
    const end = start + count * stride;
    for (let index = start, lastKey = -Infinity, lastOrigin = -1; index < end; index += stride) {
      const [key, origin] = [sorted[index] ?? NaN, origins[index] ?? NaN];
      const isOwn = origin >= start && origin < end && (origin - start) % stride === 0 && keys[origin] === key;
      if (!isOwn || key < lastKey || (key === lastKey && origin <= lastOrigin)) expectThat(false, `at item ${index}`);
      [lastKey, lastOrigin] = [key, origin];
    }
  };
}

/** `lengthOf` gives each segment's length, from its number and the items in all. */
function segmentRow(name: string, lengthOf: (segment: number, items: number) => number, comparison: Comparison): Row {
  const offsets = input(u32, ({ length }) => {
    const ends = [0];
    for (let end = 0; end < length;) ends.push((end = Math.min(length, end + lengthOf(ends.length - 1, length))));
    return Uint32Array.from(ends);
  });
  return row({
    name: `segmented-sort-pairs-${name}`,
    ...comparison,
    call: (trial) => sortByKey(reals.on(trial), indices.on(trial), { segments: offsets.on(trial) }),
    async check({ keys, values }, workload) {
      const checkLine = lineChecker(reals.host(workload), await keys.read(), await values.read());
      offsets.host(workload).reduce((start, end) => (checkLine(start, end - start, 1), end));
    },
  });
}

/** A matrix with `extent` along the axis `fixed`, and along the other as many as the items fill, up to `most`. */
function matrixRow(
  name: string,
  axis: 0 | 1,
  [fixed, extent, most = Infinity]: readonly [0 | 1, number, number?],
  comparison: Comparison,
): Row {
  const shapeFor = (items: number): [number, number] => {
    const given = Math.min(extent, items);
    const other = Math.min(Math.floor(items / given), most);
    return fixed === 0 ? [given, other] : [other, given];
  };
  return row({
    name: `sort-${name}`,
    ...comparison,
    call(trial) {
      const shape = shapeFor(trial.workload.length);
      const size = shape[0] * shape[1];
      const [keys, values] = [reals.on(trial).slice(0, size), indices.on(trial).slice(0, size)];
      return sortByKey(keys.reshape(shape), values.reshape(shape), { axis });
    },
    async check({ keys, values }, workload) {
      const [rows, columns] = shapeFor(workload.length);
      const checkLine = lineChecker(reals.host(workload), await keys.read(), await values.read());
      if (axis === 1) for (let line = 0; line < rows; line++) checkLine(line * columns, columns, 1);
      else for (let line = 0; line < columns; line++) checkLine(line, rows, columns);
    },
  });
}

const [THRICE, TWICE] = [
  { opencl: 3, webgpu: 2 },
  { opencl: 2, webgpu: 1.5 },
];
const like = (peerRow: string) => ({ row: peerRow, times: 1 });

/** Twice the time that the slowest even row aims for. */
const SKEWED: Comparison = { targets: { opencl: 1, webgpu: 0.75 }, like: like("segmented-sort-pairs-len65536") };

/** A length passes x with a chance of 4 / x, so each octave holds about as many items. */
function powerLaw(segment: number, items: number): number {
  const chance = ((Math.imul(segment + 1, 0x9e3779b1) >>> 0) + 1) / 2 ** 32;
  return Math.min(Math.floor(4 / chance), Math.ceil(items / 16));
}

const LONG = 2 ** 22 + 1;

/** The rows of sorts along an axis and in segments. */
export const LINE_SORT_ROWS: readonly Row[] = [
  segmentRow("len32", () => 32, { targets: THRICE }),
  segmentRow("len1024", () => 1024, { targets: TWICE, like: like("sort-rows-1024"), torch: true }),
  segmentRow("len65536", () => 65536, { targets: TWICE }),
  segmentRow("power-law", powerLaw, SKEWED),
  segmentRow("one-half", (segment, items) => (segment === 0 ? Math.ceil(items / 2) : 32), SKEWED),
  matrixRow("rows-32", 1, [1, 32], { targets: THRICE, like: like("segmented-sort-pairs-len32") }),
  matrixRow("rows-1024", 1, [1, 1024], { targets: TWICE, torch: true }),
  matrixRow("rows-65536", 1, [1, 65536], { targets: TWICE, like: like("segmented-sort-pairs-len65536") }),
  matrixRow("axis0-1024", 0, [0, 1024], { targets: TWICE, torch: true }),
  ...([0, 1] as const).flatMap((axis) => [
    matrixRow(`3-by-long-axis${axis}`, axis, [0, 3, LONG], {}),
    matrixRow(`long-by-3-axis${axis}`, axis, [1, 3, LONG], {}),
  ]),
];
