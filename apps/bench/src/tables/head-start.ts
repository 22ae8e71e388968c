// Keeps a device busy while the host queues a timed call.
import { defineKernel, launch, storageWords, type Words } from "@upsweep/kernel";
import { u32, type Device } from "upsweep";

/** These take a GPU about a millisecond, which is longer than the host takes to queue two calls. */
const SPIN_STEPS = 150_000;

const spinKernel = defineKernel("spin", (k, { sink }: { sink: Words }) => {
  const state = k.variable(k.groupCount);
  k.for(0, SPIN_STEPS, (step) => state.set(state.get().mul(0x9e3779b1).xor(step).shr(1)));
  sink.store(0, state.get());
});

/**
 * Gives a function that occupies the device for a while and touches no memory. OpenCL starts each kernel as it is
 * queued, so without that the time of a short call would include waits for the host.
 */
export function headStartOf(device: Device): () => void {
  if (device.info.backend !== "opencl" || device.capabilities.processor === "cpu") return () => {};
  const sink = storageWords(device.empty(u32, 1), "write");
  return () => launch(device, spinKernel, { groups: 1, threads: 1 }, { sink });
}
