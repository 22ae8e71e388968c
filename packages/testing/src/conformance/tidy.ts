// Leaves a device as a check found it.
import type { Device, DeviceArray } from "@upsweep/core";

/** Runs `body`, then frees its arrays, and throws if any memory is still in use. */
export async function runAndTidy(device: Device, body: () => Promise<void> | void): Promise<void> {
  const { runtime } = device;
  const made: DeviceArray[] = [];
  // Unlike device.scope, this also collects the arrays that are made after an await.
  runtime.scope = made;
  try {
    await body();
  } finally {
    runtime.scope = undefined;
    for (const array of made) array.dispose();
    // A simulator can tell that memory is unwritten only in a fresh buffer.
    device.trim();
    // Cases cause faults on purpose, and those must not reach the next one.
    await device.idle().catch(() => {});
  }
  const { liveBytes } = device.memory();
  if (liveBytes !== 0) throw new Error(`${liveBytes} bytes are still in use after every array was disposed.`);
}
