// Watches what a call asks of the device: launches, compilations and memory.
import { itemAt, type Device, type Dispatch } from "@upsweep/core";

/** The launches that `body` would queue. None of them runs, and the arrays that it makes are disposed. */
export function plannedLaunches(device: Device, body: () => unknown): Dispatch[] {
  const { runtime } = device;
  const { sink } = runtime;
  const planned: Dispatch[] = [];
  runtime.sink = (_, launches) => void planned.push(...launches);
  try {
    device.scope(() => void body());
  } finally {
    runtime.sink = sink;
  }
  return planned;
}

/** How many kernels `body` compiles. */
export function compilationsOf(device: Device, body: () => unknown): number {
  const before = device.runtime.programs.compilations;
  body();
  return device.runtime.programs.compilations - before;
}

/** The bytes that `body` needs beyond the arrays that it leaves. */
export function scratchBytesOf(device: Device, body: () => unknown): number {
  device.trim();
  body();
  return device.memory().pooledBytes;
}

/** Runs `body`, then sets every bit of the pooled buffers, so that the next such call gets dirty memory. */
export function dirtyPool(device: Device, body: () => unknown): void {
  const { pool, backend } = device.runtime;
  const acquire = pool.acquire.bind(pool);
  const used: ReturnType<typeof acquire>[] = [];
  pool.acquire = (wanted) => itemAt(used, used.push(acquire(wanted)) - 1);
  try {
    device.scope(() => void body());
  } finally {
    pool.acquire = acquire;
  }
  for (const allocation of used.map(({ bytes }) => acquire(bytes)).reverse()) {
    void backend.write(allocation.buffer, 0, new Uint8Array(allocation.bytes).fill(255));
    pool.release(allocation);
  }
}
