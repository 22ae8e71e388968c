// The two ways to get a backend: open a device, or borrow one.
import { adapterRemedy, loadGpu } from "#platform";
import { asUpsweepError, checkOptions, describeValue, UpsweepError, type Backend } from "@upsweep/core";
import { WebGpuBackend } from "./backend.ts";
import { describeDevice } from "./describe.ts";
import { fillsSubgroups, planSubgroups, subgroupFeatures } from "./subgroups.ts";

/** How {@link openWebGpu} sets up its device. */
export interface WebGpuOptions {
  /** Whether to use subgroup operations where the adapter has them. True by default. */
  readonly subgroups?: boolean;
  /** `adapter`, the default, asks for the adapter's best limits; `default` keeps those that every device has. */
  readonly limits?: "adapter" | "default";
  /** Passed to Dawn in Node, such as `backend=vulkan`. Browsers ignore them. */
  readonly dawnFlags?: readonly string[];
}

/** What {@link webGpuBackend} cannot learn from a GPUDevice. */
export interface BorrowOptions {
  /** The `wgslLanguageFeatures` of the device's `GPU`; by default, of `navigator.gpu`. They affect speed only. */
  readonly languageFeatures?: ReadonlySet<string>;
}

const RAISED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
  "maxComputeWorkgroupsPerDimension",
] as const;

/** Opens the high-performance adapter. Rejects with `unsupported` where there is no WebGPU. */
export async function openWebGpu(options: WebGpuOptions = {}): Promise<Backend> {
  checkOptions("openWebGpu", options, { subgroups: "boolean", limits: "any", dawnFlags: "any" });
  const { subgroups = true, limits = "adapter", dawnFlags = [] } = options;
  if (limits !== "adapter" && limits !== "default") throw badOption("limits", '"adapter" or "default"', limits);
  if (!Array.isArray(dawnFlags) || dawnFlags.some((flag) => typeof flag !== "string"))
    throw badOption("dawnFlags", "an array of strings", dawnFlags);

  const gpu = await loadGpu(dawnFlags);
  try {
    const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
    if (adapter === null) throw new Error("no adapter was found");
    const features = ["timestamp-query", ...(subgroups ? subgroupFeatures(adapter.info) : [])];
    const raised = limits === "adapter" ? RAISED_LIMITS : [];
    const device = await adapter.requestDevice({
      requiredFeatures: features.filter((feature): feature is GPUFeatureName => adapter.features.has(feature)),
      requiredLimits: Object.fromEntries(raised.map((limit) => [limit, adapter.limits[limit]])),
    });
    const plan = planSubgroups(device);
    const planned = describeDevice(device, gpu.wgslLanguageFeatures, plan);
    if (plan === undefined || plan.certain || (await fillsSubgroups(new WebGpuBackend(device, planned, false), plan)))
      return new WebGpuBackend(device, planned, true);
    return new WebGpuBackend(device, describeDevice(device, gpu.wgslLanguageFeatures, undefined), true);
  } catch (cause) {
    const { message } = asUpsweepError(cause, "unsupported");
    throw new UpsweepError("unsupported", `WebGPU gave no device (${message}). ${adapterRemedy}`, { cause });
  }
}

/**
 * A backend on the caller's device, whatever its limits and features. The device's error scopes and handlers
 * are left alone, and disposing the backend destroys only what the backend made.
 */
export function webGpuBackend(device: GPUDevice, options: BorrowOptions = {}): Backend {
  checkOptions("webGpuBackend", options, { languageFeatures: "any" });
  if (typeof device?.createComputePipeline !== "function")
    throw new UpsweepError(
      "argument",
      `webGpuBackend takes a GPUDevice, not ${describeValue(device)}. Pass what adapter.requestDevice() resolves to.`,
    );
  const languageFeatures = options.languageFeatures ?? globalThis.navigator?.gpu?.wgslLanguageFeatures;
  const plan = planSubgroups(device);
  // A trial would take a wait.
  return new WebGpuBackend(
    device,
    describeDevice(device, languageFeatures, plan?.certain === true ? plan : undefined),
    false,
  );
}

function badOption(name: string, expected: string, value: unknown): UpsweepError {
  return new UpsweepError("argument", `openWebGpu: ${name} must be ${expected}, not ${describeValue(value)}.`);
}
