// A plain WebGPU renderer, which blends points in the order that a buffer lists them.

const SHADER = /* wgsl */ `
struct Splat { position: vec3f, color: u32 }
struct Camera { worldToClip: mat4x4f, radius: vec2f }
struct Corner { @builtin(position) clip: vec4f, @location(0) offset: vec2f, @location(1) color: vec4f }

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> splats: array<Splat>;

@vertex fn place(@builtin(vertex_index) corner: u32, @location(0) index: u32) -> Corner {
  let splat = splats[index];
  let offset = vec2f(vec2u(corner & 1, corner >> 1)) * 2 - 1;
  let clip = camera.worldToClip * vec4f(splat.position, 1) + vec4f(offset * camera.radius, 0, 0);
  return Corner(clip, offset, unpack4x8unorm(splat.color));
}

@fragment fn shade(corner: Corner) -> @location(0) vec4f {
  let falloff = max(0, 1 - dot(corner.offset, corner.offset));
  return vec4f(corner.color.rgb, 1) * corner.color.a * falloff * falloff;
}`;

/** What the renderer draws from. */
export interface SplatBuffers {
  readonly splats: GPUBuffer;
  /** The indices of the points to draw, farthest first. */
  readonly order: GPUBuffer;
  /** The four words of `drawIndirect`. The second is the length of `order`. */
  readonly drawArguments: GPUBuffer;
}

/** Draws into one canvas. */
export interface Renderer {
  readonly buffers: SplatBuffers;
  draw(encoder: GPUCommandEncoder, worldToClip: Float32Array): void;
}

/** A renderer of the `count` points in `cloud`. */
export function createRenderer(
  device: GPUDevice,
  canvas: HTMLCanvasElement,
  cloud: ArrayBuffer,
  count: number,
): Renderer {
  const context = canvas.getContext("webgpu");
  if (!(context instanceof GPUCanvasContext)) throw new Error("The canvas gave no WebGPU context.");
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format, alphaMode: "premultiplied" });

  const { COPY_DST, COPY_SRC, INDIRECT, STORAGE, UNIFORM, VERTEX } = GPUBufferUsage;
  const createBuffer = (label: string, size: number, usage: number): GPUBuffer =>
    device.createBuffer({ label, size, usage: usage | COPY_SRC | COPY_DST });
  const cameraWords = new Float32Array(20);
  const camera = createBuffer("camera", cameraWords.byteLength, UNIFORM);
  const splats = createBuffer("splats", cloud.byteLength, STORAGE);
  const order = createBuffer("order", 4 * count, STORAGE | VERTEX);
  const drawArguments = createBuffer("drawArguments", 16, STORAGE | INDIRECT);
  device.queue.writeBuffer(splats, 0, cloud);
  device.queue.writeBuffer(drawArguments, 0, Uint32Array.of(4, 0, 0, 0));

  const module = device.createShaderModule({ code: SHADER });
  const over: GPUBlendComponent = { srcFactor: "one", dstFactor: "one-minus-src-alpha" };
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    primitive: { topology: "triangle-strip" },
    vertex: {
      module,
      buffers: [
        { arrayStride: 4, stepMode: "instance", attributes: [{ shaderLocation: 0, offset: 0, format: "uint32" }] },
      ],
    },
    fragment: { module, targets: [{ format, blend: { color: over, alpha: over } }] },
  });
  const bindGroup = device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: [camera, splats].map((buffer, binding) => ({ binding, resource: { buffer } })),
  });
  // However many points there are, they cover the same area.
  const radius = Math.min(0.1, 21 / Math.sqrt(count));

  return {
    buffers: { splats, order, drawArguments },
    draw(encoder, worldToClip) {
      cameraWords.set(worldToClip);
      cameraWords.set([(radius * canvas.height) / canvas.width, radius], 16);
      device.queue.writeBuffer(camera, 0, cameraWords);
      const view = context.getCurrentTexture().createView();
      const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindGroup);
      pass.setVertexBuffer(0, order);
      pass.drawIndirect(drawArguments, 0);
      pass.end();
    },
  };
}
