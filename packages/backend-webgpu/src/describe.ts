// Reads what a GPUDevice is and can do.
import type { Backend } from "@upsweep/core";
import { VARIABLE_ALIGNMENT, type WgslTarget } from "./wgsl/target.ts";

/** The fields of a backend that describe its device, and the target of its WGSL. */
export interface Description extends Pick<Backend, "name" | "software" | "capabilities"> {
  readonly target: WgslTarget;
}

const SOFTWARE_DRIVERS = /llvmpipe|lavapipe|swiftshader|\bwarp\b|basic.render|\bsoftware\b/i;
const TICKET_BYTES = 4;

/** Describes a device whose compiler has the given WGSL language features. */
export function describeDevice(device: GPUDevice, languageFeatures: ReadonlySet<string> | undefined): Description {
  const { limits, adapterInfo: info } = device;
  const { vendor, architecture, subgroupMinSize: minWidth, subgroupMaxSize: maxWidth } = info;
  const software =
    info.isFallbackAdapter || SOFTWARE_DRIVERS.test(`${architecture} ${info.device} ${info.description}`);
  const subgroups = device.features.has("subgroups") && minWidth > 0 && maxWidth > 0;
  const subgroupId = languageFeatures?.has("subgroup_id") ?? false;
  const workgroupBytes =
    limits.maxComputeWorkgroupStorageSize - (limits.maxComputeWorkgroupStorageSize % VARIABLE_ALIGNMENT);
  // Browsers hide the device's name, and Dawn turns its punctuation into hyphens.
  const names = [info.device.replace(/-$/, ""), info.description, `${vendor} ${architecture}`.trim()];
  return {
    name: names.find((name) => name !== "") ?? "WebGPU device",
    software,
    target: { workgroupBytes, maxSubgroupWidth: maxWidth, subgroupId },
    capabilities: {
      processor: "gpu",
      vendor: vendor.toLowerCase(),
      concurrentGroups: software ? 8 : 1024,
      maxThreads: Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX),
      maxGroups: limits.maxComputeWorkgroupsPerDimension,
      maxBindings: limits.maxStorageBuffersPerShaderStage,
      maxBufferBytes: Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize),
      workgroupBytes: workgroupBytes - (subgroups && !subgroupId ? TICKET_BYTES : 0),
      subgroups: subgroups ? { minWidth, maxWidth } : undefined,
      float64: false,
      narrowStores: false,
    },
  };
}
