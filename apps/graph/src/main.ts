// Searches a generated graph or a file on the best device, and checks and times it against plain JavaScript.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { createDevice } from "upsweep";
import { generateGraph } from "./graph.ts";
import { readGraph } from "./read/read-graph.ts";
import { plainBreadthFirst, plainRows, plainShortestPaths } from "./reference.ts";
import { breadthFirst, shortestPaths, UNREACHED } from "./search.ts";
import { adjacencyMatrix } from "./sparse.ts";

const SEARCHES = [
  { name: "Breadth-first search", search: breadthFirst, plain: plainBreadthFirst, unreached: UNREACHED },
  { name: "Shortest paths", search: shortestPaths, plain: plainShortestPaths, unreached: Infinity },
];

/** Times the second run, since the first compiles. */
async function timed<Result>(run: () => Result | Promise<Result>): Promise<[Result, string]> {
  await run();
  const start = performance.now();
  return [await run(), `${(performance.now() - start).toFixed(1)} ms`];
}

async function main(): Promise<void> {
  const { values: options, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      backend: { type: "string" },
      source: { type: "string" },
      undirected: { type: "boolean" },
      unweighted: { type: "boolean" },
    },
  });
  const backend = (["webgpu", "opencl", "cpu"] as const).find((name) => name === options.backend);
  if (backend !== options.backend) throw new Error("--backend takes webgpu, opencl or cpu.");
  const [path, ...others] = positionals;
  if (others.length > 0) throw new Error("Name one file, or none.");
  const graph = path === undefined ? generateGraph(2 ** 18, 8) : readGraph(readFileSync(path), options);
  const source = options.source === undefined ? 0 : graph.ids.indexOf(Number(options.source));
  if (source < 0)
    throw new Error(`--source: the graph has no vertex ${options.source}. One that it has is ${graph.ids[0]}.`);

  const device = await createDevice({ backend });
  try {
    console.log(`Device: ${device.info.name} (${device.info.backend})`);
    console.log(`${graph.ids.length} vertices and ${graph.edges.length} edges, from vertex ${graph.ids[source]}`);
    const [matrix, rows] = [adjacencyMatrix(device, graph), plainRows(graph)];
    for (const { name, search, plain, unreached } of SEARCHES) {
      const [found, time] = await timed<Uint32Array | Float64Array>(() => search(matrix, source));
      const [expected, plainTime] = await timed(() => plain(rows, source));
      if (!isDeepStrictEqual(found, expected)) throw new Error(`${name} differs from plain JavaScript.`);
      const reached = [...found].filter((distance) => distance !== unreached);
      const greatest = reached.reduce((one, other) => Math.max(one, other));
      console.log(
        `${name}: reaches ${reached.length}, and farthest ${graph.ids[found.indexOf(greatest)]} at ${greatest}`,
      );
      console.log(`  correct in ${time}; plain JavaScript takes ${plainTime}`);
    }
  } finally {
    device.dispose();
  }
}

await main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
