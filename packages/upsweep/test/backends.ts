// The three backends, for tests that open and close devices of their own.
import { createDevice } from "../src/index.ts";

export const open = async (backend) => createDevice({ backend });

/** Those of the names that have a driver here. */
export async function installed(names = ["cpu", "webgpu", "opencl"]) {
  const found = [];
  for (const name of names) {
    await open(name).then(
      (device) => (device.dispose(), found.push(name)),
      () => {},
    );
  }
  return found;
}
