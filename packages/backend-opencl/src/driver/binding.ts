// The OpenCL 1.2 functions that the backend calls, bound through koffi. No other file knows of koffi.
import { UpsweepError } from "@upsweep/core";
import type { LibraryHandle } from "koffi";
import { driverError, missingDriver } from "./errors.ts";

/** The address of one of the driver's objects. */
export type Handle = bigint;

/** The bound functions, named as in the specification without `cl`. Those that return a number return a status. */
export type OpenCl = ReturnType<typeof bind>;

type Koffi = typeof import("koffi").default;
type Native = Handle | number | string | string[] | Handle[] | ArrayBufferView | null;

const LIBRARIES: Partial<Record<string, string>> = {
  darwin: "/System/Library/Frameworks/OpenCL.framework/OpenCL",
  win32: "OpenCL.dll",
};

const LOCK_EXCLUSIVE = 2;

let loaded: OpenCl | undefined;

/** Loads koffi and the system's OpenCL loader, once a thread. */
export async function loadOpenCl(): Promise<OpenCl> {
  const library = LIBRARIES[process.platform] ?? "libOpenCL.so.1";
  const { default: koffi } = await import("koffi").catch((cause: unknown) => {
    const message = "OpenCL needs the koffi package, which did not load. Reinstall it with optional dependencies.";
    throw new UpsweepError("unsupported", message, { cause });
  });
  if (koffi.sizeof("size_t") !== 8) throw new UpsweepError("unsupported", "OpenCL needs a 64-bit build of Node.");
  enlargeStacks(koffi);
  try {
    return (loaded ??= bind(koffi, koffi.load(library)));
  } catch (cause) {
    throw missingDriver(`The OpenCL loader ${library} is missing or older than OpenCL 1.2.`, cause);
  }
}

/** koffi runs calls on small stacks of its own, and a driver's compiler expects those of ordinary threads. */
function enlargeStacks(koffi: Koffi): void {
  try {
    koffi.config({ sync_stack_size: 16 * 2 ** 20, async_stack_size: 16 * 2 ** 20 });
  } catch {
    // The settings are fixed once koffi has loaded any library.
  }
}

function bind(koffi: Koffi, library: LibraryHandle) {
  const command = (name: string, parameters: string): ((...args: Native[]) => number) =>
    library.func(`int ${name}(${parameters})`);
  /** Binds a function whose last parameter takes the status. The result throws on failure. */
  const creator = (name: string, parameters: string): ((...args: Native[]) => Handle) => {
    const create: (...args: Native[]) => Handle | null = library.func(`void *${name}(${parameters}, int *)`);
    const status = new Int32Array(1);
    return (...args) => {
      const handle = create(...args, status);
      if (handle === null) throw driverError(name, status[0] ?? 0);
      return handle;
    };
  };
  const query = "uint, size_t, void *, void *";
  const events = "uint, void **, void *";
  const transfer = `void *, void *, uint, size_t, size_t, void *, ${events}`;
  /** Takes up one thread of libuv's pool, and keeps the process alive, until the function returns. */
  const offThread = (name: string, parameters: string): ((...args: Native[]) => Promise<number>) => {
    const bound = library.func(`int ${name}(${parameters})`);
    return async (...args) =>
      new Promise((resolve, reject) => {
        bound.async(...args, (error: Error | null, status: number) => (error ? reject(error) : resolve(status)));
      });
  };
  const wait = command("clWaitForEvents", "uint, void **");
  const waitOffThread = offThread("clWaitForEvents", "uint, void **");
  const build = "void *, uint, void **, const char *, void *, void *";

  return {
    getPlatformIDs: command("clGetPlatformIDs", "uint, void *, void *"),
    getDeviceIDs: command("clGetDeviceIDs", "void *, uint64_t, uint, void *, void *"),
    getDeviceInfo: command("clGetDeviceInfo", `void *, ${query}`),
    createContext: creator("clCreateContext", "void *, uint, void **, void *, void *"),
    getContextInfo: command("clGetContextInfo", `void *, ${query}`),
    retainContext: command("clRetainContext", "void *"),
    releaseContext: command("clReleaseContext", "void *"),

    createBuffer: creator("clCreateBuffer", "void *, uint64_t, size_t, void *"),
    getMemObjectInfo: command("clGetMemObjectInfo", `void *, ${query}`),
    retainMemObject: command("clRetainMemObject", "void *"),
    releaseMemObject: command("clReleaseMemObject", "void *"),

    createProgramWithSource: creator("clCreateProgramWithSource", "void *, uint, const char **, void *"),
    buildProgram: command("clBuildProgram", build),
    buildProgramOffThread: offThread("clBuildProgram", build),
    getProgramBuildInfo: command("clGetProgramBuildInfo", `void *, void *, ${query}`),
    releaseProgram: command("clReleaseProgram", "void *"),
    createKernel: creator("clCreateKernel", "void *, const char *"),
    getKernelWorkGroupInfo: command("clGetKernelWorkGroupInfo", `void *, void *, ${query}`),
    setKernelArg: command("clSetKernelArg", "void *, uint, size_t, void *"),
    releaseKernel: command("clReleaseKernel", "void *"),

    createCommandQueue: creator("clCreateCommandQueue", "void *, void *, uint64_t"),
    enqueueNDRangeKernel: command("clEnqueueNDRangeKernel", `void *, void *, uint, void *, void *, void *, ${events}`),
    enqueueReadBuffer: command("clEnqueueReadBuffer", transfer),
    enqueueWriteBuffer: command("clEnqueueWriteBuffer", transfer),
    enqueueMapBuffer: creator("clEnqueueMapBuffer", `void *, void *, uint, uint64_t, size_t, size_t, ${events}`),
    enqueueUnmapMemObject: command("clEnqueueUnmapMemObject", `void *, void *, void *, ${events}`),
    enqueueMigrateMemObjects: command("clEnqueueMigrateMemObjects", `void *, uint, void **, uint64_t, ${events}`),
    enqueueMarkerWithWaitList: command("clEnqueueMarkerWithWaitList", `void *, ${events}`),
    enqueueBarrierWithWaitList: command("clEnqueueBarrierWithWaitList", `void *, ${events}`),
    flush: command("clFlush", "void *"),
    finish: command("clFinish", "void *"),
    getCommandQueueInfo: command("clGetCommandQueueInfo", `void *, ${query}`),
    retainCommandQueue: command("clRetainCommandQueue", "void *"),
    releaseCommandQueue: command("clReleaseCommandQueue", "void *"),

    getEventInfo: command("clGetEventInfo", `void *, ${query}`),
    getEventProfilingInfo: command("clGetEventProfilingInfo", `void *, ${query}`),
    retainEvent: command("clRetainEvent", "void *"),
    releaseEvent: command("clReleaseEvent", "void *"),
    waitForEvent: (event: Handle): number => wait(1, [event]),
    waitForEventOffThread: async (event: Handle): Promise<number> => waitOffThread(1, [event]),

    /** Blocks until this thread alone holds the file, and holds it until it is closed. Not on Windows. */
    lockFile: (descriptor: number): number => koffi.load(null).func("int flock(int, int)")(descriptor, LOCK_EXCLUSIVE),
    /** The driver's memory at `address`, not a copy of it. */
    view: (address: Handle, bytes: number): Uint8Array => new Uint8Array(koffi.view(address, bytes)),
  };
}
