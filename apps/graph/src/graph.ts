// Graphs on the host.

/** Weighted, directed edges between the vertices 0 to `ids.length - 1`. */
export interface Graph {
  /** What the user calls each vertex. */
  readonly ids: readonly number[];
  readonly edges: readonly Edge[];
}

/** An edge, or an entry of the adjacency matrix. The weight is never negative. */
export interface Edge {
  readonly from: number;
  readonly to: number;
  readonly weight: number;
}

/** The edge and its reverse. */
export const bothWays = (edge: Edge): Edge[] => [edge, { from: edge.to, to: edge.from, weight: edge.weight }];

/** A seeded random graph with weights from 1 to 100, in which low vertices are hubs. */
export function generateGraph(vertices: number, degree: number, seed = 1): Graph {
  let state = seed;
  const random = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const edges = Array.from({ length: vertices * degree }, () => ({
    from: Math.floor(random() ** 2 * vertices),
    to: Math.floor(random() * vertices),
    weight: 1 + Math.floor(random() * 100),
  }));
  return { ids: Array.from({ length: vertices }, (_, vertex) => vertex), edges };
}
