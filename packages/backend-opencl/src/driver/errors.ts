// Turns the driver's status codes into UpsweepErrors.
import { UpsweepError } from "@upsweep/core";

const STATUS_NAMES: Partial<Record<number, string>> = {
  [-2]: "CL_DEVICE_NOT_AVAILABLE",
  [-4]: "CL_MEM_OBJECT_ALLOCATION_FAILURE",
  [-5]: "CL_OUT_OF_RESOURCES",
  [-6]: "CL_OUT_OF_HOST_MEMORY",
  [-11]: "CL_BUILD_PROGRAM_FAILURE",
  [-14]: "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
  [-30]: "CL_INVALID_VALUE",
  [-36]: "CL_INVALID_COMMAND_QUEUE",
  [-43]: "CL_INVALID_BUILD_OPTIONS",
  [-54]: "CL_INVALID_WORK_GROUP_SIZE",
  [-61]: "CL_INVALID_BUFFER_SIZE",
};
const MEMORY_STATUSES = [-4, -6, -61];
const OUT_OF_RESOURCES = -5;
const INVALID_WORK_GROUP_SIZE = -54;

const INSTALL_ADVICE: Partial<Record<string, string>> = {
  darwin: "OpenCL is part of macOS and cannot be installed; use the WebGPU backend.",
  win32: "Install your GPU maker's driver, which includes OpenCL.",
};
const LINUX_ADVICE =
  "Install an OpenCL loader and a driver. On Debian or Ubuntu that is ocl-icd-libopencl1 with nvidia-opencl-icd, " +
  "intel-opencl-icd, AMD's ROCm runtime or, for the CPU, pocl-opencl-icd.";

/** A status as its name, or as its number if it is an uncommon one. */
export function describeStatus(status: number): string {
  return STATUS_NAMES[status] ?? `status ${status}`;
}

/** Throws unless the driver's function `name` succeeded. */
export function check(name: string, status: number): void {
  if (status !== 0) throw driverError(name, status);
}

/** The error for a failed call of the driver's function `name`. */
export function driverError(name: string, status: number): UpsweepError {
  const cause = `${name} gave ${describeStatus(status)}`;
  // Outside an allocation, CL_OUT_OF_RESOURCES is how drivers report a crashed kernel.
  const allocates = name === "clCreateBuffer" || name === "clEnqueueMigrateMemObjects";
  if (MEMORY_STATUSES.includes(status) || (allocates && status === OUT_OF_RESOURCES)) return outOfMemory(cause);
  if (status === INVALID_WORK_GROUP_SIZE)
    return new UpsweepError("limit", `A kernel has too many threads for this device (${cause}). Use fewer.`);
  return deviceLost(cause);
}

/** The error for memory that the device or the host could not give. */
export function outOfMemory(cause: string): UpsweepError {
  return new UpsweepError("out-of-memory", `OpenCL ran out of memory (${cause}). Dispose arrays or split the data.`);
}

/** The error after which nothing on the device can be trusted. */
export function deviceLost(cause: string): UpsweepError {
  return new UpsweepError("device-lost", `The OpenCL device failed (${cause}). Dispose it and open another one.`);
}

/** An `unsupported` error that follows `problem` with what to install on this operating system. */
export function missingDriver(problem: string, cause?: unknown): UpsweepError {
  return new UpsweepError("unsupported", `${problem} ${INSTALL_ADVICE[process.platform] ?? LINUX_ADVICE}`, { cause });
}
