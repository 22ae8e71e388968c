import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { available, open } from "./support.ts";

const entry = new URL("../src/index.ts", import.meta.url);

/** Gives what a script prints. Rejects if it crashes or does not exit. */
async function runScript(body, env = {}) {
  const source = `import { openWebGpu } from "${entry}";\n${body}`;
  const flags = ["--expose-gc", "--conditions=upsweep-source", "--input-type=module", "--eval", source];
  const options = { env: { ...process.env, ...env }, timeout: 60_000 };
  return (await promisify(execFile)(process.execPath, flags, options)).stdout.trim();
}

test("a browser bundle holds no Node module, and says when WebGPU is missing", async () => {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(entry)],
    conditions: ["upsweep-source"],
    platform: "browser",
    format: "esm",
    bundle: true,
    minify: true,
    write: false,
  });
  const [{ text }] = outputFiles;
  expect(text).not.toMatch(/import\(|"node:/);
  const { openWebGpu } = await import(`data:text/javascript;base64,${Buffer.from(text).toString("base64")}`);
  await expect(openWebGpu()).rejects.toMatchObject({
    code: "unsupported",
    message: expect.stringContaining("navigator.gpu"),
  });
});

test.runIf(process.platform === "linux")("with no driver, the error says what to install", async () => {
  const printed = await runScript("await openWebGpu().catch((error) => console.log(error.code, error.message));", {
    VK_ICD_FILENAMES: "none.json",
    VK_DRIVER_FILES: "none.json",
  });
  expect(printed).toMatch(/^unsupported .*Install/s);
});

describe.runIf(available)("with a driver", () => {
  test("options lower the capabilities", async () => {
    const { capabilities } = await open({ subgroups: false, limits: "default" });
    expect(capabilities).toMatchObject({
      subgroups: undefined,
      maxThreads: 256,
      maxBindings: 8,
      maxBufferBytes: 2 ** 27,
      workgroupBytes: 16384,
    });
  });

  test("a script exits by itself, but not before its read ends", async () => {
    const printed = await runScript(`
      const backend = (globalThis.backend = await openWebGpu());
      const buffer = backend.allocate(16);
      backend.write(buffer, 0, Uint8Array.of(1, 2, 3, 4));
      backend.read(buffer, 0, 4).then((bytes) => console.log(new Uint8Array(bytes).join()));`);
    expect(printed).toBe("1,2,3,4");
  });

  test("forced collection harms neither pending reads nor dropped or disposed devices", async () => {
    const printed = await runScript(`
      async function startRead(value) {
        const backend = await openWebGpu();
        const buffer = backend.allocate(16);
        backend.write(buffer, 0, Uint8Array.of(value, 0, 0, 0));
        return { read: backend.read(buffer, 0, 4) };
      }
      const seen = [];
      for (let round = 0; round < 4; round++) {
        const { read } = await startRead(round);
        gc();
        seen.push(new Uint8Array(await read)[0]);
        const disposed = await openWebGpu();
        disposed.allocate(16);
        disposed.dispose();
        await new Promise((resolve) => setTimeout(resolve));
        gc();
      }
      console.log(seen.join());`);
    expect(printed).toBe("0,1,2,3");
  });
});
