/** The flavour of OpenCL C that a driver takes. An empty object is plain OpenCL C 1.2, which all of them take. */
export interface OpenClTarget {
  /** NVIDIA's compiler: inline PTX gives it subgroups of 32, and its volatile accesses are coherent. */
  readonly ptx?: boolean;
  /** The atomics of OpenCL C 2.0 exist at device scope. */
  readonly scopedAtomics?: boolean;
  /** The width that kernels with subgroup operations ask for through `cl_intel_required_subgroup_size`. */
  readonly requiredSubgroupWidth?: number | undefined;
}
