// All of the page's use of Upsweep: cull and sort the renderer's points, in its buffers and its encoder.
import {
  filter,
  lazy,
  map,
  openDevice,
  replayInto,
  sortByKey,
  u32,
  uniform,
  webGpuBackend,
  wrapGpuBuffer,
  writeCount,
  type DeviceItem,
  type Timing,
  type UpsweepError,
  type Value,
} from "upsweep";
import { Splat } from "./cloud.ts";
import type { SplatBuffers } from "./renderer.ts";

/** Keeps the renderer's `order` and `drawArguments` up to date. */
export interface DrawOrder {
  /** Adds the work for a camera to an encoder, with no allocation and no wait. */
  encode(encoder: GPUCommandEncoder, worldToClip: Float32Array): void;
  /** Does the work of the last `encode` once more, to time it. */
  measure(): Promise<Figures>;
}

/** How many points are in view, and the device time of each primitive if the GPU can tell. */
export interface Figures {
  readonly visible: number;
  readonly timings: readonly Timing[];
}

/** Points a little outside the view still reach into it. */
const MARGIN = 1.1;

/** Compiles and records the work. */
export async function recordDrawOrder(
  gpuDevice: GPUDevice,
  buffers: SplatBuffers,
  onError: (error: UpsweepError) => void,
): Promise<DrawOrder> {
  const device = openDevice(webGpuBackend(gpuDevice));
  device.onError = onError;
  const splats = wrapGpuBuffer(device, buffers.splats, { dtype: Splat });
  const order = wrapGpuBuffer(device, buffers.order, { dtype: u32 });
  const instanceCount = wrapGpuBuffer(device, buffers.drawArguments, { dtype: u32, offset: 1, shape: 1 });
  const camera = uniform(new Float32Array(16));

  /** One coordinate in clip space. Row 3 is the depth. */
  const clip = ({ x, y, z }: DeviceItem<typeof Splat>, row: number): Value<"f32"> =>
    x
      .mul(camera.at(row))
      .add(y.mul(camera.at(4 + row)))
      .add(z.mul(camera.at(8 + row)))
      .add(camera.at(12 + row));

  const cullAndSort = (): void => {
    const visible = filter(lazy.iota(device, splats.length), (index) => {
      const splat = splats.at(index);
      const offCentre = clip(splat, 0).abs().max(clip(splat, 1).abs());
      return clip(splat, 2)
        .gt(0)
        .and(offCentre.lt(clip(splat, 3).mul(MARGIN)));
    });
    const depths = map(visible, (index) => clip(splats.at(index), 3));
    sortByKey(depths, visible, { descending: true, out: { keys: depths, values: order } });
    writeCount(visible, instanceCount);
  };
  await device.compile(cullAndSort);
  const recording = device.record(cullAndSort);

  return {
    encode(encoder, worldToClip) {
      camera.set(worldToClip);
      replayInto(encoder, recording);
    },
    async measure() {
      const timings = gpuDevice.features.has("timestamp-query") ? await device.time(() => recording.replay()) : [];
      const [visible = 0] = await instanceCount.read();
      return { visible, timings };
    },
  };
}
