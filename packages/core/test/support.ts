import { expect } from "vitest";
import { cpuBackend } from "../../backend-cpu/src/index.ts";
import { openDevice } from "../src/index.ts";

/** A CPU device. `replace` gets the real backend and returns the methods that stand in for its own. */
export function openCpu(replace = (_backend) => ({})) {
  const backend = cpuBackend();
  return openDevice({ ...backend, ...replace(backend) });
}

/** Matches an UpsweepError. */
export const failure = (code, pattern = /./) =>
  expect.objectContaining({ name: "UpsweepError", code, message: expect.stringMatching(pattern) });
