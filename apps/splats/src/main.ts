// Opens a GPUDevice and runs the render loop.
import { orbitCamera } from "./camera.ts";
import { makeCloud, Splat } from "./cloud.ts";
import { recordDrawOrder } from "./draw-order.ts";
import { canvas, hasFailed, showFailure, showFigures, sorting } from "./page.ts";
import { createRenderer } from "./renderer.ts";

async function openGpu(): Promise<GPUDevice> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (adapter === undefined || adapter === null) {
    throw new Error(
      "This page needs WebGPU, which this browser does not offer. Open it from localhost or over HTTPS, in a current Chrome, Edge, Firefox or Safari with hardware acceleration on.",
    );
  }
  const wanted: GPUFeatureName[] = ["subgroups", "timestamp-query"];
  const device = await adapter.requestDevice({ requiredFeatures: wanted.filter((name) => adapter.features.has(name)) });
  device.addEventListener("uncapturederror", ({ error }) => showFailure(error.message));
  void device.lost.then(({ message }) => showFailure(`The GPU was lost. Reload the page. ${message}`));
  return device;
}

function readPointCount(most: number): number {
  const given = new URLSearchParams(location.search).get("points") ?? String(2 ** 20);
  const count = Number(given);
  if (Number.isInteger(count) && count >= 1 && count <= most) return count;
  throw new Error(`?points must be a whole number from 1 to ${most}, not "${given}".`);
}

async function run(): Promise<void> {
  const device = await openGpu();
  const count = readPointCount(Math.floor(device.limits.maxStorageBufferBindingSize / Splat.bytes));
  const renderer = createRenderer(device, canvas, makeCloud(count), count);
  const drawOrder = await recordDrawOrder(device, renderer.buffers, showFailure);
  const cameraAt = orbitCamera(canvas);
  const start = performance.now();
  let nextMeasurement = 0;

  const measure = async (): Promise<void> => {
    nextMeasurement = Infinity;
    showFigures(count, await drawOrder.measure());
    nextMeasurement = performance.now() + 500;
  };

  while (!hasFailed()) {
    const now = await new Promise(requestAnimationFrame);
    const toPixels = (length: number): number => Math.max(1, Math.round(length * Math.min(2, devicePixelRatio)));
    const [width, height] = [toPixels(canvas.clientWidth), toPixels(canvas.clientHeight)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const worldToClip = cameraAt(now - start);
    const encoder = device.createCommandEncoder();
    if (sorting.checked) drawOrder.encode(encoder, worldToClip);
    renderer.draw(encoder, worldToClip);
    device.queue.submit([encoder.finish()]);

    if (sorting.checked && now > nextMeasurement) measure().catch(showFailure);
  }
}

run().catch(showFailure);
