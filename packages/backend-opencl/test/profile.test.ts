import { describe, expect, test } from "vitest";
import { chooseDevice } from "../src/driver/devices.ts";
import { buildOptions, capabilitiesOf, targetOf } from "../src/profile.ts";
import { assign } from "./kernels.ts";

const KHRONOS = ["cl_khr_subgroups", "cl_khr_subgroup_shuffle", "cl_khr_subgroup_ballot"];
const device = (name, vendor, extensions, facts = {}) => ({
  name,
  vendor,
  extensions: new Set(extensions),
  isGpu: true,
  computeUnits: 20,
  localBytes: 49_152,
  language: 3,
  requirableWidths: [],
  wavefrontWidth: 0,
  ...facts,
});
const nvidia = device("GeForce", "NVIDIA Corporation", ["cl_nv_compiler_options"]);
const amd = device("gfx90a", "Advanced Micro Devices, Inc.", KHRONOS, { wavefrontWidth: 64, computeUnits: 104 });
const integrated = { sharesHostMemory: true, computeUnits: 96, requirableWidths: [8, 16, 32] };
const intel = device("Iris Xe", "Intel(R) Corporation", KHRONOS, integrated);
const cpu = device("EPYC", "AuthenticAMD", [], { isGpu: false, computeUnits: 128, language: 1.2 });

describe("choosing a device", () => {
  test("discrete GPUs come first, then integrated ones, then CPUs", () => {
    const devices = [cpu, intel, nvidia, amd];
    expect([4, 3, 2, 1].map((count) => chooseDevice(devices.slice(0, count)))).toEqual([amd, nvidia, intel, cpu]);
  });

  test("part of a name overrules that", () => {
    expect(chooseDevice([nvidia, cpu], "epy")).toBe(cpu);
  });
});

describe("a device's profile", () => {
  test("vendors have short names", () => {
    const vendors = [nvidia, amd, intel, cpu, device("Mali", "ARM", [])].map((each) => capabilitiesOf(each).vendor);
    expect(vendors).toEqual(["nvidia", "amd", "intel", "amd", "arm"]);
  });

  test("subgroups need a certain width", () => {
    const widthOf = (each, wanted = true) => capabilitiesOf(each, wanted).subgroups?.maxWidth;
    expect([nvidia, amd, intel].map((each) => widthOf(each))).toEqual([32, 64, 16]);
    expect(widthOf(nvidia, false)).toBeUndefined();
    expect(widthOf({ ...intel, isGpu: false })).toBeUndefined();
    expect(widthOf({ ...amd, wavefrontWidth: 0 })).toBeUndefined();
    expect(widthOf({ ...intel, extensions: new Set(KHRONOS.slice(0, 2)) })).toBeUndefined();
  });

  test("only NVIDIA's own driver gets PTX", () => {
    expect([nvidia, { ...nvidia, extensions: new Set() }].map((each) => targetOf(each).ptx)).toEqual([true, undefined]);
  });

  test.for([
    [nvidia, 256, undefined, "-w -cl-std=CL1.2"],
    [nvidia, 256, 3, "-w -cl-std=CL1.2 -cl-nv-maxrregcount=80"],
    [nvidia, 128, 1, "-w -cl-std=CL1.2 -cl-nv-maxrregcount=255"],
    [nvidia, 1024, 16, "-w -cl-std=CL1.2 -cl-nv-maxrregcount=24"],
    [intel, 256, 3, "-w -cl-std=CL3.0"],
    [{ ...cpu, roundsDivision: true }, 1, 1, "-w -cl-fp32-correctly-rounded-divide-sqrt -cl-std=CL1.2"],
  ])("build options %#", ([facts, threads, residentGroups, options]) => {
    expect(buildOptions(facts, { ...assign, threads, residentGroups })).toBe(options);
  });
});
