import { bothWays, type Graph } from "../graph.ts";
import { readEdgeList } from "./edge-list.ts";
import { readMatrixMarket } from "./matrix-market.ts";

/** What a file does not say. */
export interface ReadOptions {
  /** Gives every edge the weight 1. */
  readonly unweighted?: boolean | undefined;
  /** Adds the reverse of every edge. */
  readonly undirected?: boolean | undefined;
}

/** Reads a Matrix Market file, known by its banner, or else an edge list. */
export function readGraph(bytes: Uint8Array, { unweighted = false, undirected = false }: ReadOptions = {}): Graph {
  if (bytes.includes(0))
    throw new Error("The file is not UTF-8 text. Unpack it, or save it again as UTF-8 text or CSV.");
  const lines = new TextDecoder()
    .decode(bytes)
    .split(/\r\n?|\n/)
    .map((text, index) => ({ number: index + 1, text: text.trim(), untrimmed: text }))
    .filter(({ text }) => text !== "");
  const banner = lines.find(({ text }) => /^%+\s*matrixmarket\b/i.test(text));
  const graph = banner === undefined ? readEdgeList(lines, unweighted) : readMatrixMarket(banner, lines, unweighted);
  return undirected ? { ...graph, edges: graph.edges.flatMap(bothWays) } : graph;
}
