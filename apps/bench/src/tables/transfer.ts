// Moving bytes to the device and back.
import { u32, type Device } from "upsweep";
import { open } from "../backends.ts";
import { keys } from "../inputs.ts";
import { elapsed, medianTime } from "../measure.ts";
import type { Report } from "../report.ts";
import type { Settings } from "../settings.ts";

const SIZES = { "1 KiB": 2 ** 10, "256 MiB": 2 ** 28 };

async function addRows(device: Device, size: string, data: Uint32Array, warmMs: number, report: Report): Promise<void> {
  using array = device.array(data, { dtype: u32 });
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (Buffer.compare(await array.readBytes(), bytes) !== 0) throw new Error("The bytes came back changed.");
  const upload = (): Promise<void> => {
    array.write(data);
    return device.idle();
  };
  for (const [name, move] of Object.entries({ upload, read: () => array.read() })) {
    const ms = await medianTime(warmMs, () => elapsed(move));
    report.add({ row: `${name} ${size}`, n: data.length, ms });
    report.note(`    ${(bytes.length / ms / 1e6).toPrecision(3)} GB/s`);
  }
}

/** Prints one table for each backend. A size that a device cannot hold is left out. */
export async function transferTable({ backends, warmMs }: Settings, report: Report): Promise<void> {
  for (const backend of backends) {
    using device = await report.attempt({ row: `opening ${backend}` }, () => open(backend));
    if (device === undefined) continue;
    report.section({ table: "transfer", backend, device: device.info.name });
    for (const [size, bytes] of Object.entries(SIZES)) {
      if (bytes > device.capabilities.maxBufferBytes) continue;
      const data = keys.host({ length: bytes / 4, distribution: "uniform", seed: 0 });
      await report.attempt({ row: `transfer ${size}` }, () => addRows(device, size, data, warmMs, report));
    }
  }
}
