// Decides from a device's facts what it can do, which OpenCL C it gets and how that is built.
import { roundUp, type Capabilities } from "@upsweep/core";
import type { Kernel } from "@upsweep/ir";
import type { DeviceFacts } from "./driver/devices.ts";
import type { OpenClTarget } from "./printer/target.ts";

const WARP_WIDTH = 32;
const REGISTERS_PER_UNIT = 65_536;
const GROUPS_PER_GPU_UNIT = 4;
/** NVIDIA's compiler adds a few bytes of its own to a kernel's local memory. */
const NVIDIA_LOCAL_MARGIN = 64;
const SUBGROUP_EXTENSIONS = ["cl_khr_subgroups", "cl_khr_subgroup_shuffle", "cl_khr_subgroup_ballot"];
/** Best first. At 32, Intel's GPUs halve a thread's registers. */
const PREFERRED_WIDTHS = [16, 32, 8, 64];

/** The flavour of OpenCL C for a device. */
export function targetOf(device: DeviceFacts): OpenClTarget {
  // Other drivers for NVIDIA's cards name the same vendor, but take no inline PTX.
  if (device.extensions.has("cl_nv_compiler_options")) return { ptx: true };
  const requiredSubgroupWidth = PREFERRED_WIDTHS.find((width) => device.requirableWidths.includes(width));
  return { scopedAtomics: device.scopedAtomics, requiredSubgroupWidth };
}

/** A device's capabilities. It has subgroups only if they are wanted and their width is certain. */
export function capabilitiesOf(device: DeviceFacts, wantsSubgroups: boolean): Capabilities {
  // CPUs gain nothing from subgroups, and PoCL's go wrong in a branch that only some of them take.
  const width = wantsSubgroups && device.isGpu ? subgroupWidth(device) : 0;
  return {
    processor: device.isGpu ? "gpu" : "cpu",
    vendor: vendorName(device.vendor),
    // Never 1, because OpenCL promises no order among workgroups.
    concurrentGroups: Math.max(2, device.computeUnits * (device.isGpu ? GROUPS_PER_GPU_UNIT : 1)),
    // Together these keep the number of threads in a dispatch within 32 bits.
    maxThreads: Math.min(device.maxThreads, 1024),
    maxGroups: 2 ** 21,
    // Half of the room is for pointers of 8 bytes, and half for the launch arguments.
    maxBindings: Math.floor(device.parameterBytes / 16),
    maxBufferBytes: device.maxBufferBytes,
    workgroupBytes: device.localBytes - (targetOf(device).ptx === true ? NVIDIA_LOCAL_MARGIN : 0),
    subgroups: width === 0 ? undefined : { minWidth: width, maxWidth: width },
    float64: device.extensions.has("cl_khr_fp64"),
    narrowStores: true,
    capsRegisters: targetOf(device).ptx === true,
  };
}

/** The options of `clBuildProgram` for a kernel. */
export function buildOptions(device: DeviceFacts, { threads, residentGroups }: Kernel): string {
  // Some compilers write their warnings to the process's standard error.
  const options = ["-w"];
  if (device.roundsDivision) options.push("-cl-fp32-correctly-rounded-divide-sqrt");
  const isNvidia = targetOf(device).ptx === true;
  options.push(`-cl-std=CL${isNvidia || device.language < 2 ? "1.2" : device.language < 3 ? "2.0" : "3.0"}`);
  if (isNvidia && residentGroups !== undefined) {
    const registers = 8 * Math.floor(REGISTERS_PER_UNIT / (roundUp(threads, WARP_WIDTH) * residentGroups) / 8);
    options.push(`-cl-nv-maxrregcount=${Math.max(24, Math.min(255, registers))}`);
  }
  return options.join(" ");
}

/** 0 if there are no subgroups, or if the compiler is free to pick a width that we cannot foresee. */
function subgroupWidth(device: DeviceFacts): number {
  const { ptx, requiredSubgroupWidth } = targetOf(device);
  if (ptx === true) return WARP_WIDTH;
  if (device.language < 2 || !SUBGROUP_EXTENSIONS.every((name) => device.extensions.has(name))) return 0;
  return requiredSubgroupWidth ?? device.wavefrontWidth;
}

function vendorName(vendor: string): string {
  const name = vendor.toLowerCase().replace("advanced micro devices", "amd");
  return (/nvidia|amd|intel|apple/.exec(name) ?? /[a-z]+/.exec(name))?.[0] ?? "";
}
