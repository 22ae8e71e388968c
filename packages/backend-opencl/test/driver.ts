// Backends on the installed driver, with its calls recorded and open to replacement.
import { onTestFinished } from "vitest";
import { OpenClBackend } from "../src/backend.ts";
import { loadOpenCl } from "../src/driver/binding.ts";
import { chooseDevice, listDevices } from "../src/driver/devices.ts";

export const driver = await loadOpenCl().catch(() => undefined);
export const hasDevice = driver !== undefined && listDevices(driver).length > 0;

/** A function put in `faults` stands in for the driver's. The test disposes the backend if `disposes`. */
export function watchedBackend({ disposes = false } = {}) {
  const calls = [];
  const faults = {};
  const watch = (name) => [name, (...args) => (calls.push(name), (faults[name] ?? driver[name])(...args))];
  const cl = Object.fromEntries(Object.keys(driver).map(watch));
  const backend = new OpenClBackend(cl, chooseDevice(listDevices(driver)), true);
  if (!disposes) onTestFinished(() => backend.dispose());
  return { backend, calls, faults, count: (name) => calls.filter((call) => call === name).length };
}

/** Makes every command look unfinished, as behind a long kernel, until the returned function is called. */
export function stall(faults) {
  const { promise, resolve } = Promise.withResolvers();
  faults.getEventInfo = (_event, _name, _bytes, status) => ((status[0] = 1), 0);
  faults.waitForEventOffThread = async (event) => promise.then(async () => driver.waitForEventOffThread(event));
  return () => (delete faults.getEventInfo, resolve());
}

export const wordsOf = async (backend, buffer, count, first = 0) => [
  ...new Uint32Array(await backend.read(buffer, 4 * first, 4 * count)),
];
