// Lists the devices of every platform and picks one.
import { closeSync, existsSync, openSync } from "node:fs";
import { describeValue, UpsweepError } from "@upsweep/core";
import type { Handle, OpenCl } from "./binding.ts";
import { missingDriver } from "./errors.ts";
import { queryHandles, queryNumber, querySizes, queryText, type Query } from "./info.ts";

const OWN_PROCESS = "/proc/self";
const TYPE_CPU = 2;
const TYPE_GPU = 4;
const FP_CORRECTLY_ROUNDED_DIVIDE_SQRT = 128;
const ATOMIC_SCOPE_DEVICE = 32;

// Each is CL_DEVICE_<name> in the headers.
const INFO = {
  TYPE: 0x1000,
  MAX_COMPUTE_UNITS: 0x1002,
  MAX_WORK_GROUP_SIZE: 0x1004,
  MAX_WORK_ITEM_SIZES: 0x1005,
  MAX_MEM_ALLOC_SIZE: 0x1010,
  MAX_PARAMETER_SIZE: 0x1017,
  SINGLE_FP_CONFIG: 0x101b,
  LOCAL_MEM_SIZE: 0x1023,
  ENDIAN_LITTLE: 0x1026,
  AVAILABLE: 0x1027,
  COMPILER_AVAILABLE: 0x1028,
  NAME: 0x102b,
  VENDOR: 0x102c,
  VERSION: 0x102f,
  EXTENSIONS: 0x1030,
  PLATFORM: 0x1031,
  HOST_UNIFIED_MEMORY: 0x1035,
  OPENCL_C_VERSION: 0x103d,
  ATOMIC_MEMORY_CAPABILITIES: 0x1063,
  WAVEFRONT_WIDTH_AMD: 0x4043,
  SUB_GROUP_SIZES_INTEL: 0x4108,
} as const;

/** What the driver says of a device. */
export type DeviceFacts = ReturnType<typeof describeDevice>;

/** Every GPU and CPU that can build and run our kernels. A platform that fails to answer has none. */
export function listDevices(cl: OpenCl): DeviceFacts[] {
  const devicesOf = (platform: Handle): DeviceFacts[] =>
    listHandles((...list) => cl.getDeviceIDs(platform, TYPE_CPU | TYPE_GPU, ...list)).map((device) =>
      describeDevice(cl, platform, device),
    );
  return oneThreadAtATime(cl, () => listHandles(cl.getPlatformIDs).flatMap(devicesOf)).filter(({ usable }) => usable);
}

/** The facts of a device that the application chose. */
export function describeGivenDevice(cl: OpenCl, device: Handle): DeviceFacts {
  const [platform = 0n] = queryHandles((...answer) => cl.getDeviceInfo(device, INFO.PLATFORM, ...answer));
  return describeDevice(cl, platform, device);
}

/** The best device whose name holds `wanted`: GPUs first, discrete before integrated, then by compute units. */
export function chooseDevice(devices: readonly DeviceFacts[], wanted = ""): DeviceFacts {
  const tier = ({ isGpu, sharesHostMemory }: DeviceFacts): number => (isGpu ? (sharesHostMemory ? 1 : 2) : 0);
  const [best] = devices
    .filter(({ name }) => name.toLowerCase().includes(wanted.toLowerCase()))
    .sort((a, b) => tier(b) - tier(a) || b.computeUnits - a.computeUnits);
  if (best !== undefined) return best;
  if (devices.length === 0) throw missingDriver("No device with OpenCL 1.2 or later was found.");
  const names = devices.map(({ name }) => describeValue(name)).join(", ");
  throw new UpsweepError(
    "unsupported",
    `No OpenCL device has ${describeValue(wanted)} in its name. Pick from ${names}.`,
  );
}

/**
 * While one thread starts PoCL, it gives others half-made devices that crash the process. Worker threads share no
 * memory for a lock, so this locks Linux's directory of the process. Node closes it if the worker is terminated.
 */
function oneThreadAtATime<Result>(cl: OpenCl, body: () => Result): Result {
  if (!existsSync(OWN_PROCESS)) return body();
  const descriptor = openSync(OWN_PROCESS, "r");
  try {
    cl.lockFile(descriptor);
    return body();
  } finally {
    closeSync(descriptor);
  }
}

function listHandles(
  list: (room: number, handles: BigUint64Array | null, count: Uint32Array | null) => number,
): Handle[] {
  const count = new Uint32Array(1);
  const handles = new BigUint64Array(list(0, null, count) === 0 ? Number(count[0]) : 0);
  return handles.length > 0 && list(handles.length, handles, null) === 0 ? [...handles] : [];
}

function describeDevice(cl: OpenCl, platform: Handle, handle: Handle) {
  const ask =
    (name: keyof typeof INFO): Query =>
    (...answer) =>
      cl.getDeviceInfo(handle, INFO[name], ...answer);
  const number = (name: keyof typeof INFO): number => queryNumber(ask(name));
  const version = (name: keyof typeof INFO): number => Number(/\d+\.\d+/.exec(queryText(ask(name)))?.[0]);
  const extensions = new Set(queryText(ask("EXTENSIONS")).split(/\s+/));
  // An OpenCL 3.0 device takes OpenCL C 3.0, but names the newest older language that it has in full.
  const olderLanguage = version("OPENCL_C_VERSION");
  const language = olderLanguage < 2 && version("VERSION") >= 3 ? 3 : olderLanguage;
  return {
    platform,
    handle,
    name: queryText(ask("NAME")),
    vendor: queryText(ask("VENDOR")),
    usable: language >= 1.2 && number("AVAILABLE") * number("COMPILER_AVAILABLE") * number("ENDIAN_LITTLE") > 0,
    isGpu: (number("TYPE") & TYPE_GPU) !== 0,
    sharesHostMemory: number("HOST_UNIFIED_MEMORY") !== 0,
    computeUnits: number("MAX_COMPUTE_UNITS"),
    maxThreads: Math.min(number("MAX_WORK_GROUP_SIZE"), ...querySizes(ask("MAX_WORK_ITEM_SIZES")).slice(0, 1)),
    maxBufferBytes: number("MAX_MEM_ALLOC_SIZE"),
    parameterBytes: number("MAX_PARAMETER_SIZE"),
    localBytes: number("LOCAL_MEM_SIZE"),
    language,
    extensions,
    roundsDivision: (number("SINGLE_FP_CONFIG") & FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) !== 0,
    scopedAtomics: language < 3 ? language >= 2 : (number("ATOMIC_MEMORY_CAPABILITIES") & ATOMIC_SCOPE_DEVICE) !== 0,
    /** The subgroup widths that a kernel may ask for. */
    requirableWidths: extensions.has("cl_intel_required_subgroup_size") ? querySizes(ask("SUB_GROUP_SIZES_INTEL")) : [],
    /** 0 unless the device is one of AMD's GPUs. */
    wavefrontWidth: extensions.has("cl_amd_device_attribute_query") ? number("WAVEFRONT_WIDTH_AMD") : 0,
  };
}
