// A sparse matrix on the device, and its product with a sparse vector.
import { f64, lazy, lowerBound, map, reduceByKey, runLengthDecode, sortByKey, u32, zip } from "upsweep";
import type { Device, DeviceArray, IndexArray, Pairs, ScalarName, ScalarType, Value } from "upsweep";
import type { Graph } from "./graph.ts";

/** Compressed rows: the entries of row i are from `offsets[i]` up to `offsets[i + 1]`. */
export interface SparseMatrix {
  readonly size: number;
  readonly offsets: IndexArray;
  readonly columns: IndexArray;
  readonly weights: DeviceArray<typeof f64>;
}

/** Distinct indices as keys, each with its value. */
export type SparseVector<Name extends ScalarName> = Pairs<typeof u32, ScalarType<Name>>;

/** What stands for multiplication and addition in a product. */
export interface Semiring<Name extends ScalarName> {
  readonly times: (value: Value<Name>, weight: Value<"f64">) => Value<Name>;
  readonly plus: (earlier: Value<Name>, later: Value<Name>) => Value<Name>;
}

/** Uploads a graph's edges and sorts them into rows. The caller owns the three arrays. */
export function adjacencyMatrix(device: Device, { ids, edges }: Graph): SparseMatrix {
  return device.scope(() => {
    const rows = device.array(Uint32Array.from(edges, (edge) => edge.from));
    const columns = device.array(Uint32Array.from(edges, (edge) => edge.to));
    const weights = device.array(Float64Array.from(edges, (edge) => edge.weight));
    const entries = zip({ columns, weights });
    sortByKey(rows, entries, { out: { keys: rows, values: entries } });
    return { size: ids.length, offsets: lowerBound(rows, lazy.iota(device, ids.length + 1)), columns, weights };
  });
}

/** `vector` times `matrix`. Every length stays on the device, and the work follows the entries that are touched. */
export function multiply<Name extends ScalarName>(
  vector: SparseVector<Name>,
  { size, offsets, columns, weights }: SparseMatrix,
  { times, plus }: Semiring<Name>,
): SparseVector<Name> {
  return offsets.device.scope(() => {
    // Expand: one term for each entry in the vector's rows.
    const starts = lazy.gather(offsets, vector.keys);
    const lengths = lazy.map(vector.keys, (row) => offsets.at(row.add(1)).sub(offsets.at(row)));
    const { values, places } = runLengthDecode(zip({ start: starts, value: vector.values }), lengths, {
      capacity: columns.length,
      withRuns: true,
    });
    const terms = zip({ row: values, place: places });
    const keys = map(terms, ({ row, place }) => columns.at(row.start.add(place)));
    const products = map(terms, ({ row, place }) => times(row.value, weights.at(row.start.add(place))));

    // Bring each column's terms together, by only the bits that a column can have, and add them.
    const sorted = sortByKey(keys, products, { bits: [0, Math.ceil(Math.log2(size))] });
    return reduceByKey(sorted.keys, sorted.values, plus);
  });
}
