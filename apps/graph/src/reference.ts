// The same searches in plain JavaScript.
import type { Graph } from "./graph.ts";
import { UNREACHED } from "./search.ts";

/** The device's matrix, on the host. */
export interface Rows {
  readonly offsets: Uint32Array;
  readonly columns: Uint32Array;
  readonly weights: Float64Array;
}

/** Groups the edges by the vertex that they leave. */
export function plainRows({ ids, edges }: Graph): Rows {
  const offsets = new Uint32Array(ids.length + 1);
  const [columns, weights] = [new Uint32Array(edges.length), new Float64Array(edges.length)];
  for (const { from } of edges) offsets[from] = (offsets[from] ?? 0) + 1;
  let total = 0;
  offsets.forEach((degree, row) => (offsets[row] = total += degree));
  for (const { from, to, weight } of edges) {
    const entry = (offsets[from] = (offsets[from] ?? 0) - 1);
    columns[entry] = to;
    weights[entry] = weight;
  }
  return { offsets, columns, weights };
}

/** Breadth-first search with a queue. */
export function plainBreadthFirst({ offsets, columns }: Rows, source: number): Uint32Array {
  const levels = new Uint32Array(offsets.length - 1).fill(UNREACHED);
  levels[source] = 0;
  const queue = [source];
  for (const from of queue) {
    for (let entry = offsets[from] ?? 0; entry < (offsets[from + 1] ?? 0); entry++) {
      const to = columns[entry] ?? 0;
      if (levels[to] !== UNREACHED) continue;
      levels[to] = (levels[from] ?? 0) + 1;
      queue.push(to);
    }
  }
  return levels;
}

/** Bellman-Ford with a queue. */
export function plainShortestPaths({ offsets, columns, weights }: Rows, source: number): Float64Array {
  const distances = new Float64Array(offsets.length - 1).fill(Infinity);
  const isQueued = new Uint8Array(distances.length);
  distances[source] = 0;
  for (let queue = [source]; queue.length > 0;) {
    const next: number[] = [];
    for (const from of queue) {
      isQueued[from] = 0;
      for (let entry = offsets[from] ?? 0; entry < (offsets[from + 1] ?? 0); entry++) {
        const to = columns[entry] ?? 0;
        const distance = (distances[from] ?? 0) + (weights[entry] ?? 0);
        if (distance >= (distances[to] ?? 0)) continue;
        distances[to] = distance;
        if (isQueued[to] === 0) next.push(to);
        isQueued[to] = 1;
      }
    }
    queue = next;
  }
  return distances;
}
