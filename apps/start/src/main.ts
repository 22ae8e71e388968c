// Sorts, scans and reduces on the best device, and checks and times each against plain JavaScript.
import { createDevice, reduce, scan, sort, UpsweepError, type Device, type IndexArray } from "upsweep";

const LENGTH = 2 ** 22;
const TIMING_MS = 400;
const BACKENDS = ["webgpu", "opencl", "cpu"] as const;

interface Task {
  readonly name: string;
  readonly onDevice: (items: IndexArray) => IndexArray;
  readonly inJavaScript: (items: Uint32Array, out: Uint32Array) => Uint32Array;
}

function plainScan(items: Uint32Array, sums: Uint32Array): Uint32Array {
  sums[0] = items[0] ?? 0;
  for (let index = 1; index < items.length; index++) sums[index] = (sums[index - 1] ?? 0) + (items[index] ?? 0);
  return sums;
}

function plainSum(items: Uint32Array): Uint32Array {
  let sum = 0;
  for (let index = 0; index < items.length; index++) sum += items[index] ?? 0;
  return Uint32Array.of(sum);
}

const TASKS: readonly Task[] = [
  { name: "sort", onDevice: (items) => sort(items), inJavaScript: (items) => items.toSorted() },
  { name: "scan", onDevice: (items) => scan(items), inJavaScript: plainScan },
  { name: "reduce", onDevice: (items) => reduce(items), inJavaScript: plainSum },
];

/** The best of repeated runs, in milliseconds. */
async function bestTime(run: () => unknown): Promise<number> {
  let best = Infinity;
  for (const deadline = performance.now() + TIMING_MS; performance.now() < deadline;) {
    const start = performance.now();
    await run();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

async function compare(device: Device): Promise<void> {
  // 31 bits each, so that the plain sum is exact in a double.
  const items = new Uint32Array(LENGTH).map(() => Math.random() * 2 ** 31);
  const [uploaded, out] = [device.array(items), new Uint32Array(LENGTH)];
  console.log(`\n${LENGTH.toLocaleString("en")} u32 items, already on the device:`);
  for (const { name, onDevice, inJavaScript } of TASKS) {
    const actual = await device.scope(() => onDevice(uploaded).read());
    const expected = inJavaScript(items, out);
    if (actual.length !== expected.length || actual.some((item, index) => item !== expected[index])) {
      throw new Error(`${name} differs from plain JavaScript.`);
    }
    const ours = await bestTime(() => {
      onDevice(uploaded).dispose();
      return device.idle();
    });
    const plain = await bestTime(() => inJavaScript(items, out));
    const [oursMs, plainMs, speedUp] = [ours, plain, plain / ours].map((figure) => figure.toFixed(2).padStart(7));
    console.log(`  ${name.padEnd(6)} correct ${oursMs} ms   plain JavaScript ${plainMs} ms   speed-up ${speedUp}x`);
  }
}

const [wanted] = process.argv.slice(2);
const backend = BACKENDS.find((name) => name === wanted);
try {
  if (backend !== wanted) throw new UpsweepError("argument", `Name one of ${BACKENDS.join(", ")}, or nothing.`);
  const device = await createDevice({ backend });
  console.log(`Device: ${device.info.name} (${device.info.backend})`);
  for (const passed of device.info.passedOver) console.log(`  passed over ${passed.backend}: ${passed.reason}`);
  await compare(device);
  device.dispose();
} catch (error) {
  if (!(error instanceof UpsweepError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
