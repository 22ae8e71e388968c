import { DeviceArray } from "./device-array.ts";
import type { Storage } from "./memory/storage.ts";
import type { Runtime } from "./runtime.ts";

/** See `Device.scope`. */
export function runScope<Result>(runtime: Runtime, body: () => Result): Result;
export function runScope(runtime: Runtime, body: () => unknown): unknown {
  const outer = runtime.scope;
  const made: DeviceArray[] = [];
  const close = (result: unknown): unknown => {
    const kept = storagesIn(result);
    for (const array of made) {
      if (array.regions().some(({ storage }) => kept.has(storage))) outer?.push(array);
      else array.dispose();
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

/** The memory that the arrays in a result, at any depth, look at. */
function storagesIn(result: unknown): Set<Storage> {
  const storages = new Set<Storage>();
  const reached = new Set([result]);
  for (const value of reached) {
    if (value instanceof DeviceArray) {
      for (const { storage } of value.regions()) storages.add(storage);
      reached.add(value.deviceCount?.cell);
      if (value.source.kind === "zip") reached.add(value.source.columns);
    } else if (typeof value === "object" && value !== null && !ArrayBuffer.isView(value)) {
      const children: Iterable<unknown> =
        value instanceof Map || value instanceof Set ? value.values() : Object.values(value);
      for (const child of children) if (typeof child === "object") reached.add(child);
    }
  }
  return storages;
}
