// The rows of the relatives of filter and reduceByKey. Each is held to a copy of the bytes that it has to move.
import {
  findIndex,
  NOT_FOUND,
  partition,
  runLengthDecode,
  runLengthEncode,
  scanByKey,
  unique,
  uniqueByKey,
  where,
  type IndexArray,
} from "upsweep";
import { checkKept, checkOddKept } from "./checks.ts";
import { indices, keys, narrow, runLengths, runs } from "./inputs.ts";
import type { Workload } from "./random.ts";
import { row, streaming, type Row } from "./row.ts";

const always = (): boolean => true;

/** `found` must hold one item for each run of 16, made from the run's offset. */
async function checkPerRun(found: IndexArray, { length }: Workload, itemOf: (offset: number) => number | undefined) {
  checkKept(await found.read(), length, (index) => index % 16 === 0, itemOf);
}

/** In the order of the table. */
export const COMPACTION_ROWS: readonly Row[] = [
  row({
    name: "partition-u32-half",
    ...streaming(2),
    call: (trial) => partition(keys.on(trial), (key) => key.and(1).eq(1)),
    async check(parts, workload) {
      const items = keys.host(workload);
      checkOddKept(items, await parts[0].read());
      checkKept(
        await parts[1].read(),
        items.length,
        (at) => (items[at] ?? 0) % 2 === 0,
        (at) => items[at],
      );
    },
  }),
  row({
    name: "where-u32-half",
    ...streaming(1.5),
    call: (trial) => where(keys.on(trial), { predicate: (key) => key.and(1).eq(1) }),
    async check(found, workload) {
      const items = keys.host(workload);
      checkKept(
        await found.read(),
        items.length,
        (at) => (items[at] ?? 0) % 2 === 1,
        (at) => at,
      );
    },
  }),
  row({
    name: "find-index-absent",
    ...streaming(1),
    call: (trial) => findIndex(narrow.on(trial), (key) => key.ge(2 ** 16)),
    check: async (found) => checkKept(await found.read(), 1, always, () => NOT_FOUND),
  }),
  row({
    name: "find-index-at-one-sixteenth",
    like: { row: "copy-u32", times: 1 / 32 },
    call: (trial) => findIndex(indices.on(trial), (index) => index.ge(trial.workload.length >>> 4)),
    check: async (found, { length }) => checkKept(await found.read(), 1, always, () => length >>> 4),
  }),
  row({
    name: "unique-run16",
    ...streaming(1 + 1 / 16),
    call: (trial) => unique(runs.on(trial)),
    check: (firsts, workload) => checkPerRun(firsts, workload, (offset) => offset / 16),
  }),
  row({
    name: "unique-by-key-run16",
    ...streaming(2 + 2 / 16),
    call: (trial) => uniqueByKey(runs.on(trial), keys.on(trial)),
    async check(firsts, workload) {
      const values = keys.host(workload);
      await checkPerRun(firsts.keys, workload, (offset) => offset / 16);
      await checkPerRun(firsts.values, workload, (offset) => values[offset]);
    },
  }),
  row({
    name: "scan-by-key-run16",
    ...streaming(3),
    call: (trial) => scanByKey(runs.on(trial), narrow.on(trial)),
    async check(sums, workload) {
      const values = narrow.host(workload);
      let total = 0;
      checkKept(
        await sums.read(),
        values.length,
        always,
        (at) => (total = (at % 16 === 0 ? 0 : total) + (values[at] ?? 0)),
      );
    },
  }),
  row({
    name: "run-length-encode-run16",
    ...streaming(1 + 3 / 16),
    call: (trial) => runLengthEncode(runs.on(trial)),
    async check({ values, offsets, lengths }, workload) {
      await checkPerRun(values, workload, (offset) => offset / 16);
      await checkPerRun(offsets, workload, (offset) => offset);
      await checkPerRun(lengths, workload, (offset) => Math.min(16, workload.length - offset));
    },
  }),
  row({
    name: "run-length-decode-run16",
    ...streaming(1 + 2 / 16),
    call(trial) {
      const lengths = runLengths.on(trial);
      return runLengthDecode(keys.on(trial).slice(0, lengths.length), lengths, { capacity: trial.workload.length });
    },
    async check(decoded, workload) {
      const values = keys.host(workload);
      checkKept(await decoded.read(), 16 * runLengths.host(workload).length, always, (at) => values[at >>> 4]);
    },
  }),
];
