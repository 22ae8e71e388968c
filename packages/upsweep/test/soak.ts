// Makes many mixed calls, and prints what is held after each fifth of them as JSON:
//   node --expose-gc --conditions=upsweep-source soak.ts <backend> <calls> <waiting | never-waiting>
import { setTimeout as sleep } from "node:timers/promises";
import { filter, map, openDevice, reduce, scan, sort, sum, u32 } from "../src/index.ts";
import { open } from "./backends.ts";

const [name, calls, mode] = process.argv.slice(2);
const MEASUREMENTS = 5;
const CALLS_A_TURN = 100;

const { backend } = (await open(name)).runtime;
const device = openDevice(backend);
let [buffers, faults, thrown, seed] = [0, 0, 0, 1];
const [allocate, free] = [backend.allocate.bind(backend), backend.free.bind(backend)];
backend.allocate = (bytes) => (buffers++, allocate(bytes));
backend.free = (buffer) => (buffers--, free(buffer));
device.onError = () => faults++;

const random = (bound) => (seed = (seed * 48_271) % 2_147_483_647) % bound;
const host = Uint32Array.from({ length: 2000 }, () => random(1000));
const state = device.array(host);
const recording = device.record(() => scan(state, sum, { out: state }));
const tooMany = device.array([5000], { dtype: u32 });
const actions = [
  (x) => sort(x),
  (x) => reduce(x),
  (x) => filter(x, (item) => item.gt(500)),
  (x) => scan(x, sum, { out: state.slice(0, x.length) }),
  (x) => void x.read(),
  (x) => scan(x.withCount(tooMany)),
  (x) => device.record(() => reduce(x)).dispose(),
  (x) => sort(x, { bits: [0, 33] }),
  (x) => map(x, (item) => (x.dispose(), item)),
  () => recording.replay(),
];

function call(index) {
  const act = () => {
    actions[index % actions.length](device.array(host.subarray(0, 1 + random(host.length))));
  };
  try {
    // The rest are left to the collector.
    if (index % 101 === 0) act();
    else device.scope(act);
  } catch (error) {
    if (error.code !== "argument" && error.code !== "disposed") throw error;
    thrown++;
  }
}

const samples = [];
for (let index = 1; index <= Number(calls); index++) {
  call(index);
  if (index % CALLS_A_TURN === 0) await (mode === "waiting" ? device.idle().catch(() => {}) : sleep(1));
  if (index % (Number(calls) / MEASUREMENTS) !== 0) continue;
  // Queued work is no leak.
  await device.idle().catch(() => {});
  for (const _ of [1, 2]) await sleep(10, globalThis.gc());
  const { heapUsed, rss } = process.memoryUsage();
  samples.push({ ...device.memory(), buffers, heapUsed, rss });
}
device.dispose();
console.log(JSON.stringify({ samples, faults, thrown }));
