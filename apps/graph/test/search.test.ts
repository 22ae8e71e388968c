import { createDevice } from "upsweep";
import { afterAll, expect, test } from "vitest";
import { generateGraph } from "../src/graph.ts";
import { plainBreadthFirst, plainRows, plainShortestPaths } from "../src/reference.ts";
import { breadthFirst, shortestPaths, UNREACHED } from "../src/search.ts";
import { adjacencyMatrix } from "../src/sparse.ts";

const device = await createDevice({ backend: "cpu" });
afterAll(() => device.dispose());

const graphOf = (size, triples) => ({
  ids: Array.from({ length: size }, (_, vertex) => vertex),
  edges: triples.map(([from, to, weight]) => ({ from, to, weight })),
});

async function search(graph, source) {
  const found = await device.scope(() => {
    const matrix = adjacencyMatrix(device, graph);
    return Promise.all([breadthFirst(matrix, source), shortestPaths(matrix, source)]);
  });
  expect(device.memory().liveBytes).toBe(0);
  return found;
}

test("prefers a longer, lighter path, and leaves out what it cannot reach", async () => {
  const graph = graphOf(5, [
    [0, 3, 9],
    [0, 1, 2],
    [0, 1, 1],
    [1, 2, 0],
    [2, 1, 0],
    [2, 2, 1],
    [2, 3, 0.5],
    [4, 0, 1],
  ]);
  expect(await search(graph, 0)).toEqual([
    Uint32Array.of(0, 1, 2, 1, UNREACHED),
    Float64Array.of(0, 1, 1, 1.5, Infinity),
  ]);
});

test.each([
  ["one vertex", graphOf(1, [[0, 0, 1]]), 0],
  ["no edges", graphOf(3, []), 2],
  [
    "a long path of fractions",
    graphOf(
      33,
      Array.from({ length: 32 }, (_, at) => [at, at + 1, 2 ** 30 + at / 10]),
    ),
    0,
  ],
  ["a sparse graph", generateGraph(257, 2, 7), 1],
  ["a dense graph", generateGraph(64, 80, 8), 63],
  ["a graph with hubs", generateGraph(20_000, 6, 9), 5],
])("agrees with plain JavaScript on %s", async (_, graph, source) => {
  const rows = plainRows(graph);
  expect(await search(graph, source)).toEqual([plainBreadthFirst(rows, source), plainShortestPaths(rows, source)]);
});
