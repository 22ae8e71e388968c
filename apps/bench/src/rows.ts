// The rows. Names and inputs are those of the programs in peers/.
import { descending, filter, reduce, reduceByKey, scan, sort, sortByKey, sum, topK, type f32, type u32 } from "upsweep";
import * as checks from "./checks.ts";
import { COMPACTION_ROWS } from "./compaction-rows.ts";
import { HISTOGRAM_ROWS } from "./histogram-rows.ts";
import { hits, indices, keys, matrices, narrow, reals, runs, wide, type Input } from "./inputs.ts";
import { LINE_SORT_ROWS } from "./line-sort-rows.ts";
import { LINE_SUM_ROWS } from "./line-sum-rows.ts";
import { MAP_ROWS } from "./map-rows.ts";
import { LINE_TOP_ROWS } from "./line-top-rows.ts";
import { MERGE_ROWS } from "./merge-rows.ts";
import { row, type Row } from "./row.ts";
import { USER_KERNEL_ROW } from "./user-kernel-row.ts";

type Keys = Input<typeof u32 | typeof f32, Uint32Array | Float32Array>;

const sortRow = (name: string, input: Keys, targets: Row["targets"]): Row =>
  row({
    name,
    targets,
    call: (trial) => sort(input.on(trial)),
    check: async (sorted, workload) => checks.checkSorted(input.host(workload), await sorted.read()),
  });

const pairsRow = (name: string, input: Keys): Row =>
  row({
    name,
    targets: { opencl: 1.1, webgpu: 0.9 },
    call: (trial) => sortByKey(input.on(trial), narrow.on(trial)),
    async check(sorted, workload, trial) {
      // Equal keys often have equal values here, so it takes a second sort to show stability.
      const origins = await sortByKey(input.on(trial), indices.on(trial)).values.read();
      const [unsorted, sortedKeys] = [input.host(workload), await sorted.keys.read()];
      checks.checkSorted(unsorted, sortedKeys, narrow.host(workload), await sorted.values.read());
      checks.checkSorted(unsorted, sortedKeys, indices.host(workload), origins);
      checks.checkStable(sortedKeys, origins);
    },
  });

const topRow = (k: number): Row =>
  row({
    name: `topk-${k}`,
    targets: { opencl: 2, webgpu: 2 },
    call: (trial) => topK(reals.on(trial), k),
    check: async (best, workload) =>
      checks.checkTop(reals.host(workload), k, await best.values.read(), await best.indices.read()),
  });

/** Every row, in the order of the table. */
export const ROWS: readonly Row[] = [
  row({
    name: "reduce-f32",
    targets: { opencl: 1, webgpu: 0.9 },
    call: (trial) => reduce(reals.on(trial)),
    check: async (total, workload) => checks.checkFloatSums(reals.host(workload), await total.read(), workload, 1),
  }),
  row({
    name: "scan-u32",
    targets: { opencl: 1.05, webgpu: 0.85 },
    call: (trial) => scan(keys.on(trial)),
    check: async (sums, workload) => checks.checkIntegerSums(keys.host(workload), await sums.read()),
  }),
  row({
    name: "scan-f32",
    targets: { opencl: 1, webgpu: 0.8 },
    call: (trial) => scan(reals.on(trial)),
    check: async (sums, workload) => checks.checkFloatSums(reals.host(workload), await sums.read(), workload),
  }),
  row({
    name: "scan-record-16-bytes",
    targets: { opencl: 0.7, webgpu: 0.7 },
    like: { row: "copy-u32", times: 4 },
    call: (trial) =>
      scan(matrices.on(trial), (left, right) => ({
        a: left.a.mul(right.a).add(left.b.mul(right.c)),
        b: left.a.mul(right.b).add(left.b.mul(right.d)),
        c: left.c.mul(right.a).add(left.d.mul(right.c)),
        d: left.c.mul(right.b).add(left.d.mul(right.d)),
      })),
    check: async (products, workload) =>
      checks.checkMatrixProducts(matrices.host(workload), checks.wordsOf(await products.readBytes())),
  }),
  row({
    name: "select-u32-half",
    targets: { opencl: 1, webgpu: 0.8 },
    call: (trial) => filter(keys.on(trial), (key) => key.and(1).eq(1)),
    check: async (kept, workload) => checks.checkOddKept(keys.host(workload), await kept.read()),
  }),
  row({
    name: "reduce-by-key-run16",
    targets: { opencl: 1, webgpu: 0.8 },
    call: (trial) => reduceByKey(runs.on(trial), reals.on(trial), sum),
    check: async (totals, workload) =>
      checks.checkRunSums(
        runs.host(workload),
        reals.host(workload),
        await totals.keys.read(),
        await totals.values.read(),
      ),
  }),
  USER_KERNEL_ROW,
  ...LINE_SUM_ROWS,
  ...COMPACTION_ROWS,
  ...HISTOGRAM_ROWS,
  sortRow("sort-u32", keys, { opencl: 1.5, webgpu: 1.2 }),
  sortRow("sort-f32", reals, {}),
  sortRow("sort-u32-16bit-values", narrow, { opencl: 2, webgpu: 1.5 }),
  pairsRow("sort-pairs-u32", keys),
  pairsRow("sort-pairs-f32", reals),
  row({
    name: "sort-u64",
    targets: { opencl: 2, webgpu: 1.5 },
    call: (trial) => sort(wide.on(trial)),
    async check(sorted, workload) {
      const words = checks.wordsOf(await sorted.read());
      const [high, low] = [(at: number) => words[2 * at + 1] ?? 0, (at: number) => words[2 * at] ?? 0];
      checks.checkSortedWide(wide.host(workload), words, high, low);
    },
  }),
  row({
    name: "sort-record-2-fields",
    like: { row: "sort-u64", times: 1 },
    call: (trial) => sort(hits.on(trial), { by: (hit) => [hit.group, descending(hit.score)] }),
    async check(sorted, workload) {
      const { buffer } = await sorted.readBytes();
      const [words, floats] = [new Uint32Array(buffer), new Float32Array(buffer)];
      const [group, score] = [(at: number) => words[2 * at] ?? 0, (at: number) => -(floats[2 * at + 1] ?? 0)];
      checks.checkSortedWide(hits.host(workload), words, group, score);
    },
  }),
  row({
    name: "merge-sort-u32",
    targets: { opencl: 1, webgpu: 0.8 },
    call: (trial) => sort(keys.on(trial), { compare: (left, right) => left.lt(right) }),
    check: async (sorted, workload) => checks.checkSorted(keys.host(workload), await sorted.read()),
  }),
  ...MAP_ROWS,
  ...LINE_SORT_ROWS,
  ...MERGE_ROWS,
  topRow(16),
  topRow(1024),
  ...LINE_TOP_ROWS,
];

/** The row of a name. */
export function rowNamed(name: string): Row {
  const found = ROWS.find((each) => each.name === name);
  if (found === undefined) throw new Error(`There is no row "${name}".`);
  return found;
}
