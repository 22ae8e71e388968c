// Runs one pipeline on the main thread and in two workers at once, and prints the results as JSON.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { scan, sum } from "../src/index.ts";
import { open } from "./backends.ts";

async function pipeline({ backend, first }) {
  using device = await open(backend);
  const x = device.array(Uint32Array.of(first, 0));
  for (let round = 0; round < 50; round++) await scan(x, sum, { out: x }).read();
  return [...(await x.read())];
}

if (isMainThread) {
  const backend = process.argv[2];
  const workers = [1, 2].map((first) => new Worker(new URL(import.meta.url), { workerData: { backend, first } }));
  const replies = workers.map(async (worker) => (await once(worker, "message"))[0]);
  console.log(JSON.stringify(await Promise.all([pipeline({ backend, first: 0 }), ...replies])));
} else parentPort.postMessage(await pipeline(workerData));
