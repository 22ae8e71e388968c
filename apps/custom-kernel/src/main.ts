// Runs the kernel on the simulator and on the best device, and checks both. --print wgsl|opencl shows its source.
import { isDeepStrictEqual, parseArgs } from "node:util";
import { printOpenCl } from "@upsweep/backend-opencl";
import { printWgsl } from "@upsweep/backend-webgpu";
import { readable, writable } from "@upsweep/collective";
import { launch, traceKernel } from "@upsweep/kernel";
import { simulatorBackend } from "@upsweep/testing";
import { createDevice, type Device, type HostItem } from "upsweep";
import { ITEMS, Job, PRIORITY_BITS, scheduleKernel, Slot, THREADS } from "./kernel.ts";

const TILE = THREADS * ITEMS;
const jobs = Array.from({ length: 10_000 }, (_, id) => ({
  id,
  priority: Math.imul(id, 0x9e3779b1) >>> (32 - PRIORITY_BITS),
  duration: 1 + (id % 17),
}));
const grid = { groups: Math.ceil(jobs.length / TILE), threads: THREADS };

function scheduleOnHost(): HostItem<typeof Slot>[] {
  return Array.from({ length: grid.groups }, (_, tile) => jobs.slice(tile * TILE, (tile + 1) * TILE)).flatMap((own) => {
    let end = 0;
    return own
      .sort((a, b) => b.priority - a.priority)
      .map(({ id, duration }) => ({ id, start: (end += duration) - duration }));
  });
}

function prepare(device: Device) {
  const slots = device.empty(Slot, jobs.length);
  return { slots, parameters: { jobs: readable(device.array(jobs, { dtype: Job })), slots: writable(slots) } };
}

async function check(device: Device): Promise<void> {
  const { slots, parameters } = prepare(device);
  launch(device, scheduleKernel, grid, parameters);
  const isRight = isDeepStrictEqual(await slots.read(), scheduleOnHost());
  console.log(`${device.info.name}: the schedule of ${jobs.length} jobs is ${isRight ? "correct" : "WRONG"}`);
  if (!isRight) process.exitCode = 1;
  device.dispose();
}

const { print } = parseArgs({ options: { print: { type: "string" } } }).values;
const simulator = await createDevice({ backend: simulatorBackend({ subgroupWidth: 32, schedule: "interleaved" }) });
if (print === undefined) {
  await check(simulator);
  await check(await createDevice());
} else if (print === "wgsl" || print === "opencl") {
  const kernel = traceKernel(simulator, scheduleKernel, grid, prepare(simulator).parameters);
  console.log(print === "wgsl" ? printWgsl(kernel) : printOpenCl(kernel));
} else {
  console.error(`--print takes wgsl or opencl, not ${print}.`);
  process.exitCode = 1;
}
