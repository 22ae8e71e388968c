import { checkOptions, describeValue, UpsweepError, type Capabilities } from "@upsweep/core";

/** What device a simulator imitates, and how it orders what a device may order freely. */
export interface SimulatorOptions {
  /** Replaces parts of the default: a GPU with WebGPU's default limits, no `float64` and no `narrowStores`. */
  readonly capabilities?: Partial<Capabilities>;
  /** The real width, a power of two from 4 to 128. `capabilities.subgroups` may report a wider range. */
  readonly subgroupWidth?: number | undefined;
  /** Whether `localIndex` counts through the lanes of each subgroup in turn. Default `linear`. */
  readonly laneMapping?: "linear" | "shuffled";
  /**
   * `serial` (the default) and `reversed` run one workgroup at a time. `interleaved` switches among several at
   * barriers and storage atomics. `stalled` also freezes a few until all the others have ended.
   */
  readonly schedule?: "serial" | "reversed" | "interleaved" | "stalled";
  /**
   * How atomics with a result resolve: in lockstep and in the order of the `lanes` (the default), in lockstep
   * but `shuffled`, or with the `threads` running on one by one from a workgroup atomic to the next barrier.
   */
  readonly atomicOrder?: "lanes" | "shuffled" | "threads";
  /** Decides every random choice. The same seed and calls repeat a run exactly. Default 1. */
  readonly seed?: number;
  /** About how many statements a workgroup's threads may run in all before it counts as hung. Default 2^31. */
  readonly stepBudget?: number;
}

/** The options with their defaults filled in. */
export type Settings = Required<Omit<SimulatorOptions, "capabilities" | "subgroupWidth">> & {
  readonly capabilities: Capabilities;
  readonly subgroupWidth: number | undefined;
};

const WEBGPU_DEFAULTS: Omit<Capabilities, "subgroups"> = {
  processor: "gpu",
  vendor: "",
  concurrentGroups: 8,
  maxThreads: 256,
  maxGroups: 65535,
  maxBindings: 8,
  maxBufferBytes: 2 ** 27,
  workgroupBytes: 2 ** 14,
  float64: false,
  narrowStores: false,
};

/** Checks the options and fills in their defaults. */
export function settingsFrom(options: SimulatorOptions): Settings {
  checkOptions("simulatorBackend", options, {
    capabilities: "object",
    subgroupWidth: "any",
    laneMapping: "string",
    schedule: "string",
    atomicOrder: "string",
    seed: "any",
    stepBudget: "any",
  });
  const { subgroupWidth = options.capabilities?.subgroups?.minWidth, seed = 1, stepBudget = 2 ** 31 } = options;
  const exact = subgroupWidth === undefined ? undefined : { minWidth: subgroupWidth, maxWidth: subgroupWidth };
  const subgroups = options.capabilities?.subgroups ?? exact;
  const widths = [4, 8, 16, 32, 64, 128].filter((width) => {
    const range = options.capabilities?.subgroups;
    return range === undefined || (range.minWidth <= width && width <= range.maxWidth);
  });
  return {
    capabilities: { ...WEBGPU_DEFAULTS, ...options.capabilities, subgroups },
    subgroupWidth: subgroupWidth === undefined ? undefined : oneOf("subgroupWidth", subgroupWidth, widths),
    laneMapping: oneOf("laneMapping", options.laneMapping ?? "linear", ["linear", "shuffled"]),
    schedule: oneOf("schedule", options.schedule ?? "serial", ["serial", "reversed", "interleaved", "stalled"]),
    atomicOrder: oneOf("atomicOrder", options.atomicOrder ?? "lanes", ["lanes", "shuffled", "threads"]),
    seed,
    stepBudget,
  };
}

function oneOf<const Choice>(name: string, value: Choice, choices: readonly Choice[]): Choice {
  if (choices.includes(value)) return value;
  const message = `simulatorBackend: ${name} must be one of ${describeValue(choices)}, not ${describeValue(value)}.`;
  throw new UpsweepError("argument", message);
}
