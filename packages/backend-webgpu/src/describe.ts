// Reads what a GPUDevice is and can do.
import type { Backend } from "@upsweep/core";
import type { SubgroupPlan } from "./subgroups.ts";
import { VARIABLE_ALIGNMENT, type WgslTarget } from "./wgsl/target.ts";

/** The fields of a backend that describe its device, and the target of its WGSL. */
export interface Description extends Pick<Backend, "name" | "software" | "capabilities"> {
  readonly target: WgslTarget;
}

const SOFTWARE_DRIVERS = /llvmpipe|lavapipe|swiftshader|\bwarp\b|basic.render|\bsoftware\b/i;
const TICKET_BYTES = 4;

/** Describes a device whose compiler has the given WGSL language features. With no plan, it gets no subgroups. */
export function describeDevice(
  device: GPUDevice,
  languageFeatures: ReadonlySet<string> | undefined,
  plan: SubgroupPlan | undefined,
): Description {
  const { limits, adapterInfo: info } = device;
  const { vendor, architecture } = info;
  const software =
    info.isFallbackAdapter || SOFTWARE_DRIVERS.test(`${architecture} ${info.device} ${info.description}`);
  const subgroups = plan && { minWidth: plan.minWidth, maxWidth: plan.maxWidth };
  const subgroupId = languageFeatures?.has("subgroup_id") ?? false;
  const workgroupBytes =
    limits.maxComputeWorkgroupStorageSize - (limits.maxComputeWorkgroupStorageSize % VARIABLE_ALIGNMENT);
  // Browsers hide the device's name, and Dawn turns its punctuation into hyphens.
  const names = [info.device.replace(/-$/, ""), info.description, `${vendor} ${architecture}`.trim()];
  return {
    name: names.find((name) => name !== "") ?? "WebGPU device",
    software,
    target: {
      workgroupBytes,
      maxSubgroupWidth: plan?.maxWidth ?? 0,
      subgroupId,
      pinsSubgroupWidth: plan?.pinned === true,
    },
    capabilities: {
      processor: "gpu",
      vendor: vendor.toLowerCase(),
      concurrentGroups: software ? 8 : 1024,
      maxThreads: Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX),
      maxGroups: limits.maxComputeWorkgroupsPerDimension,
      maxBindings: limits.maxStorageBuffersPerShaderStage,
      maxBufferBytes: Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize),
      workgroupBytes: workgroupBytes - (subgroups !== undefined && !subgroupId ? TICKET_BYTES : 0),
      subgroups,
      float64: false,
      narrowStores: false,
    },
  };
}
