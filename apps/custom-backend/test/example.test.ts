import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

test("the worker backend passes the core tier, and lets the process end", () => {
  const script = fileURLToPath(new URL("../src/main.ts", import.meta.url));
  const result = spawnSync(process.execPath, ["-C", "upsweep-source", script], { encoding: "utf8", timeout: 110_000 });
  expect(result).toMatchObject({ status: 0, stderr: "", stdout: expect.stringMatching(/^[1-9]\d+ passed, 0 failed/) });
});
