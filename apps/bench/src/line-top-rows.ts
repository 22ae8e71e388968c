// The rows that select along an axis or in segments.
import { topK, u32 } from "upsweep";
import { checkTop, expectThat } from "./checks.ts";
import { input, reals } from "./inputs.ts";
import { matrixOf, SEGMENTS, type Matrix, type Offsets } from "./layouts.ts";
import { row, type Row } from "./row.ts";

type Comparison = Pick<Row, "targets" | "like" | "torch">;

const LIKE_ROWS: Comparison = { like: { row: "topk-50-rows-131072", times: 1 }, torch: true };

/** A line of a matrix whose lines have `length` items. */
function lineOf<Items extends Float32Array | Uint32Array>(
  items: Items,
  axis: 0 | 1,
  length: number,
  line: number,
  own: Items,
): Items {
  const [start, stride] = axis === 1 ? [line * length, 1] : [line, items.length / length];
  for (let index = 0; index < length; index++) own[index] = items[start + index * stride] ?? NaN;
  return own;
}

function matrixRow(k: number, name: string, matrix: Matrix, axis: 0 | 1, comparison: Comparison): Row {
  return row({
    name: `topk-${k}-${name}`,
    ...comparison,
    call(trial) {
      const shape = matrix(trial.workload.length);
      const items = reals.on(trial).slice(0, shape[0] * shape[1]);
      return topK(items.reshape(shape), k, { axis });
    },
    async check(best, workload) {
      const shape = matrix(workload.length);
      const [items, length] = [reals.host(workload).subarray(0, shape[0] * shape[1]), shape[axis]];
      const [values, indices, wanted] = [await best.values.read(), await best.indices.read(), Math.min(k, length)];
      const [own, ownValues, ownIndices] = [
        new Float32Array(length),
        new Float32Array(wanted),
        new Uint32Array(wanted),
      ];
      for (let line = 0; line < items.length / length; line++) {
        checkTop(
          lineOf(items, axis, length, line, own),
          k,
          lineOf(values, axis, wanted, line, ownValues),
          lineOf(indices, axis, wanted, line, ownIndices),
        );
      }
    },
  });
}

/** `k` is one number, or gives each segment's from its length. */
function segmentRow(name: string, offsets: Offsets, k: number | ((length: number) => number)): Row {
  const kOf = typeof k === "number" ? () => k : k;
  const ks = input(u32, (workload) => {
    const bounds = offsets.host(workload);
    return bounds.subarray(1).map((end, segment) => kOf(end - (bounds[segment] ?? 0)));
  });
  return row({
    name,
    ...LIKE_ROWS,
    call: (trial) => topK(reals.on(trial), typeof k === "number" ? k : ks.on(trial), { segments: offsets.on(trial) }),
    async check(best, workload) {
      const [items, bounds] = [reals.host(workload), offsets.host(workload)];
      const [values, indices, starts] = [
        await best.values.read(),
        await best.indices.read(),
        await best.offsets.read(),
      ];
      expectThat(
        starts.length === bounds.length && starts[0] === 0 && starts.at(-1) === values.length,
        "wrong offsets",
      );
      bounds.subarray(1).forEach((end, segment) => {
        const [own, from, to] = [items.subarray(bounds[segment], end), starts[segment], starts[segment + 1]];
        checkTop(own, kOf(own.length), values.subarray(from, to), indices.subarray(from, to));
      });
    },
  });
}

const LONG = 2 ** 22 + 1;

/** The rows of top-k along an axis and in segments. */
export const LINE_TOP_ROWS: readonly Row[] = [
  matrixRow(50, "rows-131072", matrixOf(1, 131072), 1, { targets: { opencl: 4, webgpu: 3 }, torch: true }),
  matrixRow(50, "axis0-131072", matrixOf(0, 131072), 0, LIKE_ROWS),
  matrixRow(8, "rows-32", matrixOf(1, 32), 1, LIKE_ROWS),
  matrixRow(8, "rows-1024", matrixOf(1, 1024), 1, LIKE_ROWS),
  matrixRow(8, "axis0-1024", matrixOf(0, 1024), 0, LIKE_ROWS),
  ...([0, 1] as const).flatMap((axis) => [
    matrixRow(2, `3-by-long-axis${axis}`, matrixOf(0, 3, LONG), axis, {}),
    matrixRow(2, `long-by-3-axis${axis}`, matrixOf(1, 3, LONG), axis, {}),
  ]),
  ...Object.entries(SEGMENTS).map(([name, offsets]) => segmentRow(`segmented-topk-8-${name}`, offsets, 8)),
  segmentRow("segmented-topk-percent-power-law", SEGMENTS["power-law"], (length) => Math.ceil(length / 100)),
];
