import { checkOptions, UpsweepError, type Backend } from "@upsweep/core";
import { OpenClBackend } from "./backend.ts";
import { loadOpenCl, type Handle, type OpenCl } from "./driver/binding.ts";
import { chooseDevice, describeGivenDevice, listDevices } from "./driver/devices.ts";
import { queryHandles } from "./driver/info.ts";
import { checkHandle } from "./interop.ts";

const CONTEXT_DEVICES = 0x1081;
const QUEUE_CONTEXT = 0x1090;
const QUEUE_DEVICE = 0x1091;
const QUEUE_PROPERTIES = 0x1093;
const OUT_OF_ORDER_EXEC_MODE = 1n;

/** Which OpenCL device to open, and how. */
export interface OpenClOptions {
  /** Part of the device's name, in any case. */
  readonly device?: string;
  /** `false` turns subgroup operations off on a GPU that has them. */
  readonly subgroups?: boolean;
}

/**
 * Opens the best GPU of any OpenCL platform, or else a CPU device. Rejects with an `unsupported` error that says
 * what to install if there is neither.
 */
export async function openOpenCl(options: OpenClOptions = {}): Promise<Backend> {
  checkOptions("openOpenCl", options, { device: "string", subgroups: "boolean" });
  const cl = await loadOpenCl();
  const device = chooseDevice(listDevices(cl), options.device);
  return new OpenClBackend(cl, device, options.subgroups ?? true);
}

/** The application's objects, as addresses. Give a queue, a context or both. */
export interface BorrowOptions extends Pick<OpenClOptions, "subgroups"> {
  /** An in-order `cl_command_queue`, to which all work goes. */
  readonly queue?: bigint;
  /** A `cl_context`. Without a queue, the backend makes its own on the context's best device. */
  readonly context?: bigint;
}

/** A backend on the caller's queue or context. It takes references of its own, and releases only those. */
export async function openClBackend(options: BorrowOptions): Promise<Backend> {
  checkOptions("openClBackend", options, { queue: "any", context: "any", subgroups: "boolean" });
  const { queue } = options;
  if (queue !== undefined) checkHandle("openClBackend", "the queue", queue);
  if (queue === undefined || options.context !== undefined)
    checkHandle("openClBackend", "the context", options.context);
  const cl = await loadOpenCl();
  const { context = 0n, devices } = queue === undefined ? placeOfContext(cl, options.context) : placeOfQueue(cl, queue);
  if (context !== (options.context ?? context))
    throw new UpsweepError("device", "openClBackend: the queue belongs to another context. Pass the queue alone.");
  const usable = devices.map((device) => describeGivenDevice(cl, device)).filter((device) => device.usable);
  return new OpenClBackend(cl, chooseDevice(usable), options.subgroups ?? true, { context, queue });
}

interface Place {
  readonly context: Handle | undefined;
  readonly devices: readonly Handle[];
}

function placeOfContext(cl: OpenCl, context: Handle = 0n): Place {
  return { context, devices: queryHandles((...answer) => cl.getContextInfo(context, CONTEXT_DEVICES, ...answer)) };
}

function placeOfQueue(cl: OpenCl, queue: Handle): Place {
  const ask = (name: number): Handle[] => queryHandles((...answer) => cl.getCommandQueueInfo(queue, name, ...answer));
  const [properties = 0n] = ask(QUEUE_PROPERTIES);
  if ((properties & OUT_OF_ORDER_EXEC_MODE) === 0n)
    return { context: ask(QUEUE_CONTEXT)[0], devices: ask(QUEUE_DEVICE) };
  throw new UpsweepError(
    "argument",
    "openClBackend: the queue has CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE. Pass an in-order queue, or the context alone.",
  );
}
