/** What the WGSL of a kernel depends on, besides the kernel. */
export interface WgslTarget {
  /** The device's `maxComputeWorkgroupStorageSize`. */
  readonly workgroupBytes: number;
  readonly maxSubgroupWidth: number;
  /** Whether WGSL has the `subgroup_id` language feature. Without it, subgroups draw tickets. */
  readonly subgroupId: boolean;
  /** Whether kernels ask for `maxSubgroupWidth`, which takes the `subgroup-size-control` feature. */
  readonly pinsSubgroupWidth?: boolean;
}

/** Assumes nothing beyond WebGPU's defaults. */
export const portableTarget: WgslTarget = { workgroupBytes: 16384, maxSubgroupWidth: 128, subgroupId: false };

/** WebGPU rounds the size of each workgroup variable up to this. */
export const VARIABLE_ALIGNMENT = 16;
