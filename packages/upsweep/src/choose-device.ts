// Picks a backend among the drivers that a platform has.
import { cpuBackend } from "@upsweep/backend-cpu";
import {
  asUpsweepError,
  checkOptions,
  describeValue,
  openDevice,
  UpsweepError,
  type Backend,
  type Device,
  type PassedOver,
} from "@upsweep/core";

/** How `createDevice` picks. */
export interface CreateDeviceOptions {
  /** Takes this backend or fails. A driver that runs on the CPU, such as PoCL or lavapipe, is taken only this way. */
  readonly backend?: "webgpu" | "opencl" | "cpu" | Backend | undefined;
}

/** How to open each GPU backend. Of two that reach the same hardware, the earlier is taken. */
export interface Drivers {
  readonly opencl?: () => Promise<Backend>;
  readonly webgpu: () => Promise<Backend>;
}

/**
 * Each driver offers its best GPU, but one may miss a discrete card that another sees. WebGPU does not say
 * whether a GPU is discrete, so the maker stands in for that, from the least likely to the most.
 */
const DISCRETE_VENDORS = ["amd", "nvidia"];

const rankOf = ({ capabilities }: Backend): number => DISCRETE_VENDORS.indexOf(capabilities.vendor);

async function openFastest(drivers: Drivers): Promise<Device> {
  const passedOver: PassedOver[] = [];
  const reject = (backend: Backend, why: string): void => {
    passedOver.push({ backend: backend.backend, reason: `${backend.name} ${why}` });
    backend.dispose();
  };
  let best: Backend | undefined;
  for (const name of ["opencl", "webgpu"] as const) {
    const open = drivers[name];
    if (open === undefined) continue;
    if (best !== undefined && rankOf(best) === DISCRETE_VENDORS.length - 1) {
      passedOver.push({ backend: name, reason: `Not tried, since ${best.backend} reaches ${best.name}.` });
      continue;
    }
    const backend = await open().catch((error: unknown) => {
      passedOver.push({ backend: name, reason: asUpsweepError(error, "unsupported").message });
    });
    if (backend === undefined) continue;
    if (backend.software) {
      reject(backend, `is no hardware GPU. To use it all the same, pass { backend: "${name}" }.`);
    } else if (best !== undefined && rankOf(backend) <= rankOf(best)) {
      reject(backend, `is unlikely to be faster than ${best.name} through ${best.backend}.`);
    } else {
      if (best !== undefined) reject(best, `is likely to be slower than ${backend.name} through ${name}.`);
      best = backend;
    }
  }
  return openDevice(best ?? cpuBackend(), passedOver);
}

/** `openDevice` says what an incomplete one lacks. */
function isBackend(value: unknown): value is Backend {
  return typeof value === "object" && value !== null && ("capabilities" in value || "submit" in value);
}

/** `createDevice` for a platform with the given drivers. */
export async function chooseDevice(drivers: Drivers, options: CreateDeviceOptions): Promise<Device> {
  checkOptions("createDevice", options, { backend: "any" });
  const wanted: unknown = options.backend;
  if (wanted === undefined) return openFastest(drivers);
  if (isBackend(wanted)) return openDevice(wanted);
  if (wanted === "cpu") return openDevice(cpuBackend());
  if (wanted !== "opencl" && wanted !== "webgpu") {
    const remedy = wanted instanceof Promise ? " Await it first." : "";
    throw new UpsweepError(
      "argument",
      `createDevice: backend must be "webgpu", "opencl", "cpu" or a backend object, not ${describeValue(wanted)}.${remedy}`,
    );
  }
  const open = drivers[wanted];
  if (open !== undefined) return openDevice(await open());
  throw new UpsweepError(
    "unsupported",
    'createDevice: browsers have no OpenCL. Pass { backend: "webgpu" }, or use Node.',
  );
}
