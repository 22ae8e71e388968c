// The devices that the suite runs on, and how much of it each gets.
import { cpuBackend } from "@upsweep/backend-cpu";
import { openOpenCl } from "@upsweep/backend-opencl";
import { openWebGpu } from "@upsweep/backend-webgpu";
import { UpsweepError } from "@upsweep/core";
import { simulatorBackend, type OpenBackend, type SimulatorOptions, type Tier } from "@upsweep/testing";

/** A backend in one configuration. */
export interface Target {
  /** The name that chooses it, which several targets may share. */
  readonly backend: string;
  /** Unique. */
  readonly label: string;
  readonly open: OpenBackend;
  /** Without this, the tiers depend on whether the driver has real hardware. */
  readonly tiers?: readonly Tier[];
}

const NVIDIA = { vendor: "nvidia", workgroupBytes: 48 * 1024, maxThreads: 1024 };
const CPU = { processor: "cpu", float64: true, narrowStores: true, workgroupBytes: 32 * 1024 } as const;
const reporting = (minWidth: number, maxWidth: number) => ({ subgroups: { minWidth, maxWidth } });

/** Each width, schedule and order of atomics appears with several of the others. */
const VARIED_DEVICES: readonly SimulatorOptions[] = [
  { schedule: "stalled", atomicOrder: "threads" },
  { schedule: "reversed", atomicOrder: "shuffled", capabilities: { maxThreads: 128, maxGroups: 5 } },
  { subgroupWidth: 4, schedule: "interleaved", atomicOrder: "shuffled", laneMapping: "shuffled" },
  { subgroupWidth: 8, schedule: "serial", atomicOrder: "threads", capabilities: { maxThreads: 128 } },
  { subgroupWidth: 16, schedule: "reversed", laneMapping: "shuffled" },
  { subgroupWidth: 16, schedule: "stalled", atomicOrder: "shuffled", capabilities: reporting(8, 32) },
  { subgroupWidth: 32, schedule: "stalled", atomicOrder: "shuffled", capabilities: NVIDIA },
  { subgroupWidth: 32, schedule: "reversed", laneMapping: "shuffled", capabilities: reporting(32, 64) },
  { subgroupWidth: 32, schedule: "interleaved", atomicOrder: "threads", capabilities: reporting(4, 128) },
  { subgroupWidth: 64, schedule: "interleaved", laneMapping: "shuffled", capabilities: { maxGroups: 5 } },
  { subgroupWidth: 128, schedule: "serial", atomicOrder: "shuffled" },
  // The tunings of the CPU backend and of CPUs under OpenCL.
  { schedule: "serial", capabilities: { ...CPU, concurrentGroups: 1 } },
  { schedule: "stalled", capabilities: { ...CPU, concurrentGroups: 4 } },
];

const named = (backend: string, open: OpenBackend): Target => ({ backend, label: backend, open });

/** Every target. */
export const TARGETS: readonly Target[] = [
  named("webgpu", async () => openWebGpu()),
  named("webgpu-default", async () => openWebGpu({ subgroups: false, limits: "default" })),
  named("opencl", async () => openOpenCl()),
  { ...named("cpu", cpuBackend), tiers: ["full", "properties"] },
  {
    ...named("simulator", () =>
      simulatorBackend({
        capabilities: { ...NVIDIA, capsRegisters: true },
        subgroupWidth: 32,
        schedule: "interleaved",
      }),
    ),
    tiers: ["full"],
  },
  { ...named("simulator-default", () => simulatorBackend({ schedule: "reversed" })), tiers: ["full", "properties"] },
  ...VARIED_DEVICES.map((options, seed): Target => ({
    backend: "simulators",
    label: `simulator ${JSON.stringify(options).replaceAll('"', "")}`,
    open: () => simulatorBackend({ ...options, seed }),
    tiers: ["paths"],
  })),
];

/** A target's device and the tiers that suit it, or why it has no driver. */
export type Probe = { readonly device: string; readonly tiers: readonly Tier[] } | { readonly missing: string };

/** Opens a target once to see what it is. */
export async function probe({ open, tiers }: Target): Promise<Probe> {
  try {
    const backend = await open();
    backend.dispose();
    return { device: backend.name, tiers: tiers ?? (backend.software ? ["core"] : ["full", "large"]) };
  } catch (error) {
    if (error instanceof UpsweepError && error.code === "unsupported") return { missing: error.message };
    throw error;
  }
}

/** Whether UPSWEEP_REQUIRE_BACKENDS makes a missing driver a failure. `webgpu` covers `webgpu-default`. */
export function isRequired({ backend }: Target): boolean {
  const required = (process.env.UPSWEEP_REQUIRE_BACKENDS ?? "").split(",").map((name) => name.trim());
  return required.some((name) => backend === name || backend.startsWith(`${name}-`));
}
