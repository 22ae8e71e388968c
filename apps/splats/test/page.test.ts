import { join } from "node:path";
import { hasChromium, serve } from "@upsweep/browser";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const POINTS = 20_001;

/** Runs in the page. Draws frames only on demand, and reads what the renderer drew them from. */
function takeControl() {
  const [buffers, { createBuffer }] = [{}, GPUDevice.prototype];
  let device, nextFrame;
  GPUDevice.prototype.createBuffer = function (descriptor) {
    device = this;
    return (buffers[descriptor.label] = createBuffer.call(this, descriptor));
  };
  const read = async (label, kind) => {
    const { size } = buffers[label];
    const copy = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffers[label], copy);
    device.queue.submit([encoder.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    return new kind(copy.getMappedRange());
  };
  const schedule = requestAnimationFrame;
  const started = Promise.withResolvers();
  window.requestAnimationFrame = (callback) => started.resolve((nextFrame = callback));
  window.drawFrame = async (time) => {
    await started.promise;
    await new Promise(schedule);
    await nextFrame(time);
    const [, count] = await read("drawArguments", Uint32Array);
    const order = (await read("order", Uint32Array)).slice(0, count);
    return { order, splats: await read("splats", Float32Array), camera: await read("camera", Float32Array) };
  };
}

/** Checks a frame in doubles, so points within `slack` of an edge or of each other may go either way. */
function expectCulledAndSorted({ order, splats, camera }, slack = 1e-5) {
  const clip = (index, row) =>
    [0, 1, 2].reduce((sum, axis) => sum + splats[4 * index + axis] * camera[4 * axis + row], camera[12 + row]);
  const inset = (index) =>
    Math.min(clip(index, 2), ...[0, 1].map((row) => 1.1 * clip(index, 3) - Math.abs(clip(index, row))));
  const drawn = new Set(order);
  expect(drawn.size).toBe(order.length);
  const all = Array.from({ length: POINTS }, (_, index) => index);
  expect(all.filter((index) => (drawn.has(index) ? inset(index) < -slack : inset(index) > slack))).toEqual([]);
  const depths = Array.from(order, (index) => clip(index, 3));
  const farthestFirst = depths.toSorted((a, b) => b - a);
  expect(depths.findIndex((depth, place) => !(Math.abs(depth - farthestFirst[place]) < slack))).toBe(-1);
}

describe.runIf(hasChromium("the splats example"))("splats", () => {
  let site;
  beforeAll(async () => void (site = await serve(join(import.meta.dirname, ".."))), 120_000);
  afterAll(() => site?.close());

  const textOf = (page, selector) => expect.poll(() => page.innerText(selector), { timeout: 60_000 });

  test("draws the points in view from back to front, as the camera moves", async () => {
    const page = await site.open(`?points=${POINTS}`, takeControl);
    const drawFrame = (time) => page.evaluate((now) => window.drawFrame(now), time);
    const far = await drawFrame(1);
    expectCulledAndSorted(far);
    expect(far.order.length).toBeGreaterThan(0.9 * POINTS);
    await textOf(page, "#sort").toMatch(/^\d+\.\d\d ms$/);
    await textOf(page, "#visible").toBe(far.order.length.toLocaleString("en"));

    await page.dispatchEvent("canvas", "wheel", { deltaY: -1500 });
    const inside = await drawFrame(2);
    expectCulledAndSorted(inside);
    expect(inside.order.length).toBeLessThan(0.7 * POINTS);
    expect(inside.order.length).toBeGreaterThan(0);
    expectCulledAndSorted(await drawFrame(20_000));

    expect(await page.isHidden("#message")).toBe(true);
    expect(site.problems).toEqual([]);
    await page.close();
  });

  test("runs on a GPU with no optional feature", async () => {
    const page = await site.open("?points=100", () => {
      Object.defineProperty(GPUAdapter.prototype, "features", { value: new Set() });
    });
    await textOf(page, "#sort").toBe("no timer");
    expect(await page.isHidden("#message")).toBe(true);
    await page.close();
  });

  test("says so where WebGPU is missing", async () => {
    for (const prepare of [
      () => delete Navigator.prototype.gpu,
      () => (navigator.gpu.requestAdapter = async () => null),
    ])
      await textOf(await site.open("", prepare), "#message").toMatch(/needs WebGPU/);
  });

  test("says what is wrong with a number of points", async () => {
    await textOf(await site.open("?points=many"), "#message").toMatch(/from 1 to \d+, not "many"/);
  });
});
