import { DeviceArray } from "./device-array.ts";
import type { Storage } from "./memory/storage.ts";
import type { Runtime } from "./runtime.ts";
import { partsOf } from "./source.ts";

/** See `Device.scope`. */
export function runScope<Result>(runtime: Runtime, body: () => Result): Result;
export function runScope(runtime: Runtime, body: () => unknown): unknown {
  const outer = runtime.scope;
  const made: DeviceArray[] = [];
  const close = (result: unknown): unknown => {
    const kept = storagesIn(result);
    for (const array of made) {
      // A lazy array that reads no memory is there for the count that it owns.
      const regions = array.regions().length > 0 ? array.regions() : array.deviceCount?.cell.regions();
      const isKept = regions?.some(({ storage }) => kept.has(storage)) === true;
      const owners = isKept ? [array] : array.disposeLeavingCount(kept);
      outer?.push(...owners);
    }
    return result;
  };
  const fail = (error: unknown): never => {
    close(undefined);
    throw error;
  };
  runtime.scope = made;
  try {
    const result = body();
    return result instanceof Promise ? result.then(close, fail) : close(result);
  } catch (error) {
    return fail(error);
  } finally {
    runtime.scope = outer;
  }
}

/** The memory that the arrays in a result, at any depth, look at, each with the first array that does. */
function storagesIn(result: unknown): Map<Storage, DeviceArray> {
  const storages = new Map<Storage, DeviceArray>();
  const reached = new Set([result]);
  for (const value of reached) {
    if (value instanceof DeviceArray) {
      for (const { storage } of value.regions()) if (!storages.has(storage)) storages.set(storage, value);
      reached.add(value.deviceCount?.cell);
      reached.add(partsOf(value));
    } else if (typeof value === "object" && value !== null && !ArrayBuffer.isView(value)) {
      const children: Iterable<unknown> =
        value instanceof Map || value instanceof Set ? value.values() : Object.values(value);
      for (const child of children) if (typeof child === "object") reached.add(child);
    }
  }
  return storages;
}
