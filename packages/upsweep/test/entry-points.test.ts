import { fileURLToPath } from "node:url";
import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import * as browser from "../src/browser.ts";
import * as upsweep from "../src/index.ts";

test("the best device sorts records", async () => {
  const { createDevice, descending, f32, record, sort, u32 } = upsweep;
  using device = await createDevice();
  const hits = [1, 0, 1].map((group, score) => ({ group, score }));
  const uploaded = device.array(hits, { dtype: record({ group: u32, score: f32 }) });
  expect(await sort(uploaded, { by: (hit) => [hit.group, descending(hit.score)] }).read()).toEqual([
    hits[1],
    hits[2],
    hits[0],
  ]);
});

test("browsers get the same names, and no OpenCL", async () => {
  const openCl = ["clBufferOf", "clHandlesOf", "openClBackend", "wrapClBuffer"];
  expect([...Object.keys(browser), ...openCl].sort()).toEqual(Object.keys(upsweep).sort());
  await expect(browser.createDevice({ backend: "opencl" })).rejects.toMatchObject({ code: "unsupported" });
});

test("a minified browser bundle holds only Upsweep, and runs without Node's globals", async () => {
  const contents = `import { createDevice, sort } from "upsweep";
    globalThis.result = createDevice().then(async (device) =>
      JSON.stringify({ ...device.info, items: [...(await sort(device.array([3, 1, 2])).read())] }));`;
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL("..", import.meta.url)) },
    platform: "browser",
    conditions: ["upsweep-source"],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
  });
  expect(Object.keys(metafile.inputs).filter((path) => /node_modules|opencl|platform\/node/.test(path))).toEqual([]);
  const page = createContext({ performance, queueMicrotask, setTimeout });
  runInContext(outputFiles[0].text, page);
  expect(JSON.parse(await page.result)).toMatchObject({
    backend: "cpu",
    passedOver: [{ backend: "webgpu", reason: expect.stringContaining("navigator.gpu") }],
    items: [1, 2, 3],
  });
});
