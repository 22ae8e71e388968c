import { cpuBackend, type CpuBuffer, type CpuProgram } from "@upsweep/backend-cpu";
import { UpsweepError, type Backend } from "@upsweep/core";
import { assemble } from "./assemble.ts";
import { Chance } from "./chance.ts";
import { checkKernel, checkLaunch } from "./limits.ts";
import { settingsFrom, type SimulatorOptions } from "./options.ts";
import { runWorkgroups } from "./schedule.ts";

/**
 * A backend that imitates a GPU on the CPU, with the least convenient behaviour that a GPU may show.
 *
 * `submit` throws a `device-lost` error that names the kernel and the place if a kernel goes out of range, races,
 * divides by zero, hangs, or reaches a barrier or subgroup operation with only some of its threads.
 */
export function simulatorBackend(options: SimulatorOptions = {}): Backend<CpuBuffer, CpuProgram> {
  const settings = settingsFrom(options);
  const { capabilities, subgroupWidth, schedule } = settings;
  const chance = new Chance(settings.seed);
  const host = cpuBackend();
  const freed = new WeakSet<CpuBuffer>();
  return {
    ...host,
    backend: "simulator",
    name: `Simulator (${subgroupWidth === undefined ? "no subgroups" : `subgroups of ${subgroupWidth}`}, ${schedule})`,
    capabilities,
    allocate(bytes) {
      if (bytes > capabilities.maxBufferBytes) {
        const message = `A buffer of ${bytes} bytes is past the simulated limit of ${capabilities.maxBufferBytes}.`;
        throw new UpsweepError("limit", message);
      }
      const buffer = host.allocate(bytes);
      chance.soil(buffer.words);
      return buffer;
    },
    free: (buffer) => void freed.add(buffer),
    compile(kernel) {
      checkKernel(kernel, capabilities);
      const program = assemble(kernel, settings, chance);
      return (groups, buffers, args) => {
        checkLaunch(kernel, capabilities, { groups, buffers, args }, freed);
        runWorkgroups(program, { groups, buffers, args });
      };
    },
  };
}
