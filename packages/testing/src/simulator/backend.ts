import { cpuBackend, type CpuBuffer, type CpuProgram } from "@upsweep/backend-cpu";
import { UpsweepError, type Backend } from "@upsweep/core";
import { assemble } from "./assemble.ts";
import { Chance } from "./chance.ts";
import { checkKernel, checkLaunch } from "./limits.ts";
import { settingsFrom, type SimulatorOptions } from "./options.ts";
import { WRITTEN } from "./program.ts";
import { runWorkgroups } from "./schedule.ts";

/**
 * A backend that imitates a GPU on the CPU, with the least convenient behaviour that a GPU may show.
 *
 * `submit` throws a `device-lost` error that names the kernel and the place if a kernel goes out of range, races,
 * uses unwritten memory, divides by zero, hangs, or reaches a barrier or subgroup operation with only some threads.
 */
export function simulatorBackend(options: SimulatorOptions = {}): Backend<CpuBuffer, CpuProgram> {
  const settings = settingsFrom(options);
  const { capabilities, subgroupWidth, schedule } = settings;
  const chance = new Chance(settings.seed);
  const host = cpuBackend();
  const freed = new WeakSet<CpuBuffer>();
  const states = new WeakMap<CpuBuffer, Int32Array>();
  const statesOf = (buffer: CpuBuffer): Int32Array => {
    const known = states.get(buffer) ?? new Int32Array(buffer.words.length);
    states.set(buffer, known);
    return known;
  };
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
    write(buffer, byteOffset, data) {
      statesOf(buffer).fill(WRITTEN, byteOffset / 4, (byteOffset + data.length) / 4);
      return host.write(buffer, byteOffset, data);
    },
    free: (buffer) => void freed.add(buffer),
    compile(kernel) {
      checkKernel(kernel, capabilities);
      const program = assemble(kernel, settings, chance);
      return (groups, buffers, args) => {
        const launch = { groups, buffers, args, states: buffers.map(statesOf) };
        checkLaunch(kernel, capabilities, launch, freed);
        runWorkgroups(program, launch);
      };
    },
  };
}
