// Breadth-first search and shortest paths: one loop of products, over two semirings.
import { f64, fill, gather, lazy, scatter, u32, where, zip } from "upsweep";
import type { DeviceArray, ScalarName, ScalarType } from "upsweep";
import { multiply, type Semiring, type SparseMatrix, type SparseVector } from "./sparse.ts";

/** The level of a vertex that no path reaches. */
export const UNREACHED = 0xffff_ffff;

/** Only the host can end the loop. It asks seldom, since a step with an empty frontier changes nothing. */
const STEPS_PER_WAIT = 4;

/** Lowers `best` until no edge improves on it. Each frontier holds the vertices that the step before improved. */
async function spread<Name extends ScalarName>(
  matrix: SparseMatrix,
  source: number,
  best: DeviceArray<ScalarType<Name>>,
  semiring: Semiring<Name>,
): Promise<void> {
  const { device, dtype } = best;
  const advance = (frontier: SparseVector<Name>): SparseVector<Name> => {
    scatter(frontier.values, frontier.keys, { out: best, unique: true });
    const reached = multiply(frontier, matrix, semiring);
    const better = where(lazy.map(zip(reached), ({ keys, values }) => values.lt(best.at(keys))));
    return { keys: gather(reached.keys, better), values: gather(reached.values, better) };
  };

  let frontier = { keys: device.array([source], { dtype: u32 }), values: fill(device.empty(dtype, 1), 0) };
  const release = (): void => [frontier.keys, frontier.values].forEach((array) => array.dispose());
  try {
    for (let step = 1; ; step++) {
      const next = device.scope(() => advance(frontier));
      release();
      frontier = next;
      if (step % STEPS_PER_WAIT === 0 && (await frontier.keys.count.read())[0] === 0) return;
    }
  } finally {
    release();
  }
}

/** For each vertex, the fewest edges on a path from `source`, or {@link UNREACHED}. */
export function breadthFirst(matrix: SparseMatrix, source: number): Promise<Uint32Array> {
  const { device } = matrix.offsets;
  return device.scope(async () => {
    const levels = fill(device.empty(u32, matrix.size), UNREACHED);
    await spread(matrix, source, levels, { times: (level) => level.add(1), plus: (level) => level });
    return levels.read();
  });
}

/** For each vertex, the least sum of weights on a path from `source`, or infinity. */
export function shortestPaths(matrix: SparseMatrix, source: number): Promise<Float64Array> {
  const { device } = matrix.offsets;
  return device.scope(async () => {
    const distances = fill(device.empty(f64, matrix.size), Infinity);
    await spread(matrix, source, distances, {
      times: (distance, weight) => distance.add(weight),
      plus: (one, other) => one.min(other),
    });
    return distances.read();
  });
}
