// three.js computes the depths of stacked quads, Upsweep culls and sorts them, and three.js draws the result.
import { float, Fn, instancedArray, instanceIndex, uniform as threeUniform, vec4 } from "three/tsl";
import * as THREE from "three/webgpu";
import {
  createDevice,
  f32,
  gather,
  gpuDeviceOf,
  lazy,
  openDevice,
  sortByKey,
  u32,
  uniform,
  webGpuBackend,
  where,
  wrapGpuBuffer,
  writeCount,
} from "upsweep";

const COUNT = 5000;

const OPENERS = {
  async three() {
    const renderer = await new THREE.WebGPURenderer().init();
    return { renderer, device: openDevice(webGpuBackend(renderer.backend.device)) };
  },
  async upsweep() {
    const device = await createDevice({ backend: "webgpu" });
    return { renderer: await new THREE.WebGPURenderer({ device: gpuDeviceOf(device) }).init(), device };
  },
};

/** Gives, for each frame, the order and the pixel that came out of it. */
window.drawFrames = async (owner, frames) => {
  const { renderer, device } = await OPENERS[owner]();
  const { backend } = renderer;
  const [depthNode, orderNode] = [instancedArray(COUNT, "float"), instancedArray(COUNT, "uint")];
  const drawArguments = new THREE.IndirectStorageBufferAttribute(Uint32Array.of(6, 0, 0, 0, 0), 5);
  backend.createStorageAttribute(depthNode.value);
  backend.createStorageAttribute(orderNode.value);
  backend.createIndirectStorageAttribute(drawArguments);

  const wrap = (attribute, options) => wrapGpuBuffer(device, backend.get(attribute).buffer, options);
  const depths = wrap(depthNode.value, { dtype: f32 });
  const order = wrap(orderNode.value, { dtype: u32 });
  const instanceCount = wrap(drawArguments, { dtype: u32, offset: 1, shape: 1 });
  const far = uniform(0);
  const recording = device.record(() => {
    const visible = where(lazy.map(depths, (depth) => depth.lt(far)));
    const keys = gather(depths, visible);
    sortByKey(keys, visible, { descending: true, out: { keys, values: order } });
    writeCount(visible, instanceCount);
  });

  const stride = threeUniform(0, "uint");
  const computeDepths = Fn(() => {
    depthNode.element(instanceIndex).assign(float(instanceIndex.add(1).mul(stride).mod(1009)));
  })().compute(COUNT);

  // Each quad paints its own index over the last, so the pixel tells which was drawn last.
  const material = new THREE.NodeMaterial();
  material.depthTest = false;
  material.fragmentNode = vec4(float(orderNode.toAttribute()), 0, 0, 1);
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2).setIndirect(drawArguments), material);
  const target = new THREE.RenderTarget(1, 1, { type: THREE.FloatType });
  material.blending = THREE.NoBlending;
  renderer.setRenderTarget(target);

  const results = [];
  for (const frame of frames) {
    stride.value = frame.stride;
    far.set(frame.far);
    renderer.compute(computeDepths);
    recording.replay();
    renderer.render(mesh, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));

    const [lastDrawn] = await renderer.readRenderTargetPixelsAsync(target, 0, 0, 1, 1);
    results.push({ order: [...(await order.withCount(instanceCount).read())], lastDrawn });
  }
  await device.idle();
  recording.dispose();
  if (owner === "three") device.dispose();
  const [, count] = new Uint32Array(await renderer.getArrayBufferAsync(drawArguments));
  await renderer.dispose();
  device.dispose();
  return { results, count };
};
