import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { hasDevice } from "./driver.ts";

async function outputOf(ending, variables = {}) {
  const args = ["--conditions=upsweep-source", fileURLToPath(new URL("script.ts", import.meta.url)), ending];
  const env = { ...process.env, ...variables };
  return (await promisify(execFile)(process.execPath, args, { env, timeout: 100_000 })).stdout.trim();
}

test.runIf(process.platform === "linux")("with no driver, the error says what to install", async () => {
  const noDrivers = { OCL_ICD_VENDORS: fileURLToPath(new URL("snapshots", import.meta.url)), OCL_ICD_FILENAMES: "" };
  expect(await outputOf("reading", noDrivers)).toMatch(/^unsupported .*pocl-opencl-icd/);
});

describe.runIf(hasDevice)("a script that never disposes its device exits cleanly", () => {
  test.for([
    ["with work queued", "queued", ""],
    ["after its pending read", "reading", "42"],
    ["after worker threads used devices", "workers", "42 42 42"],
    ["after workers were terminated in a read", "terminated", "started started started"],
  ])("%s", async ([, ending, output]) => {
    expect(await outputOf(ending)).toBe(output);
  });
});
