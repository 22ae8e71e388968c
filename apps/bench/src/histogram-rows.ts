// Histograms with few and many bins, and with every item in one of them.
import { f32, histogram } from "upsweep";
import { expectThat } from "./checks.ts";
import { input, reals } from "./inputs.ts";
import { row, type Row } from "./row.ts";

/** Zero is on an edge, where a bin takes the longest to settle. */
const zeros = input(f32, ({ length }) => new Float32Array(length));

const LIKE_256 = { like: { row: "histogram-256", times: 1 } };

/** `bins` is a power of two, so that the check's own arithmetic is exact. */
function histogramRow(
  name: string,
  items: typeof reals,
  bins: number,
  rest: Pick<Row, "like" | "targets">,
  listsEdges = false,
): Row {
  const edges = listsEdges ? Array.from({ length: bins + 1 }, (_, edge) => (2 * edge) / bins - 1) : undefined;
  return row({
    ...rest,
    name,
    call: (trial) => histogram(items.on(trial), edges === undefined ? { bins, range: [-1, 1] } : { edges }),
    async check(counts, workload) {
      const [expected, found] = [new Uint32Array(bins), await counts.read()];
      for (const item of items.host(workload)) {
        const bin = Math.floor(((item + 1) * bins) / 2);
        expected[bin] = (expected[bin] ?? 0) + 1;
      }
      expectThat(found.length === bins && found.every((count, bin) => count === expected[bin]), "wrong counts");
    },
  });
}

/** The rows of `histogram`. */
export const HISTOGRAM_ROWS: readonly Row[] = [
  histogramRow("histogram-256", reals, 256, { targets: { opencl: 1, webgpu: 0.9 } }),
  histogramRow("histogram-256-one-bin", zeros, 256, LIKE_256),
  histogramRow("histogram-256-edges", reals, 256, LIKE_256, true),
  histogramRow("histogram-4096", reals, 4096, LIKE_256),
  histogramRow("histogram-2097152", reals, 2 ** 21, LIKE_256),
  histogramRow("histogram-2097152-one-bin", zeros, 2 ** 21, LIKE_256),
];
