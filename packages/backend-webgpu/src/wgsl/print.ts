// Prints a kernel as a whole WGSL module.
import { itemAt } from "@upsweep/core";
import { identifier, printBlock, printOperand, subgroupOperations, type Kernel, type Operation } from "@upsweep/ir";
import { Helpers, HIDDEN_ZERO } from "./helpers.ts";
import { operationPrinter } from "./operations.ts";
import type { Place } from "./place.ts";
import { define, printStatement } from "./statements.ts";
import { declareStorage, storagePlace } from "./storage.ts";
import { portableTarget, type WgslTarget } from "./target.ts";
import { findUsage } from "./usage.ts";
import { layOutWorkgroup } from "./workgroup.ts";

/** The bytes of a kernel's uniform binding, which holds its launch arguments four to a vector. */
export function argumentBytes(kernel: Kernel): number {
  return 16 * Math.max(1, Math.ceil(kernel.argumentCount / 4));
}

/**
 * The WGSL of a kernel. In group 0, binding 0 is a uniform buffer of the launch arguments, and the kernel's
 * bindings follow it. The default target is any device that has the features which the kernel uses.
 */
export function printWgsl(kernel: Kernel, target: WgslTarget = portableTarget): string {
  const usage = findUsage(kernel);
  const helpers = new Helpers();
  const usesSubgroups = [...usage.operations].some((operation) => operation in subgroupOperations);
  const pinsWidth = usesSubgroups && target.pinsSubgroupWidth === true;
  const usesIndex = usage.operations.has("subgroupIndex");
  const usesIdBuiltin = usesIndex && target.subgroupId;
  const workgroup = layOutWorkgroup(kernel.workgroupArrays, usage, usesIndex && !usesIdBuiltin, target.workgroupBytes);
  const places = {
    storage: kernel.bindings.map((binding, index) => storagePlace(binding, index, usage.accessesOf("storage", index))),
    workgroup: workgroup.places,
    private: kernel.privateArrays.map(({ name, length }, index): Place => ({
      name: identifier(`private${index}`, name),
      atomic: false,
      width: 1,
      offset: 0,
      length,
    })),
  };

  const body = printBlock(kernel.body, {
    loop: "loop",
    operand: printOperand,
    define,
    declare: (variable, expression) => `var ${printOperand(variable)} = ${expression};`,
    argument: (index) => `launchArguments[${index >> 2}].${"xyzw".charAt(index % 4)}`,
    operation: operationPrinter(target, helpers),
    statement: (statement) => printStatement(statement, { places, relay: workgroup.relay, helpers }),
  });

  const parameter = (operation: Operation, builtin: string, type = "u32", used = usage.operations.has(operation)) =>
    used ? [`  @builtin(${builtin}) ${operation}: ${type},`] : [];
  const sections = [
    [
      ...(pinsWidth ? ["enable subgroup_size_control;"] : []),
      ...(usesSubgroups ? ["enable subgroups;", "diagnostic(off, subgroup_uniformity);"] : []),
      ...(usesIdBuiltin ? ["requires subgroup_id;"] : []),
    ],
    [
      `@group(0) @binding(0) var<uniform> launchArguments: array<vec4<u32>, ${argumentBytes(kernel) / 16}>;`,
      ...kernel.bindings.map((binding, index) => declareStorage(binding, index, itemAt(places.storage, index))),
      ...workgroup.declarations,
    ],
    helpers.declarations(),
    [
      `@compute @workgroup_size(${kernel.threads})${pinsWidth ? ` @subgroup_size(${target.maxSubgroupWidth})` : ""}`,
      `fn ${identifier("kernel", kernel.name)}(`,
      ...parameter("localIndex", "local_invocation_index", "u32", true),
      ...parameter("groupIndex", "workgroup_id", "vec3<u32>"),
      ...parameter(
        "groupCount",
        "num_workgroups",
        "vec3<u32>",
        usage.operations.has("groupCount") || helpers.needHiddenZero,
      ),
      ...parameter("lane", "subgroup_invocation_id", "u32", usesSubgroups),
      ...parameter("subgroupWidth", "subgroup_size"),
      ...parameter("subgroupIndex", "subgroup_id", "u32", usesIdBuiltin),
      ") {",
      ...(helpers.needHiddenZero ? [`  ${HIDDEN_ZERO} = groupCount.y - 1u;`] : []),
      ...places.private.map(({ name, length }) => `  var ${name}: array<u32, ${Math.max(length, 1)}>;`),
      ...(workgroup.ticket === undefined ? [] : drawTicket(workgroup.ticket)),
      ...body,
      "}",
    ],
  ];
  return sections.flatMap((lines) => (lines.length === 0 ? [] : [`${lines.join("\n")}\n`])).join("\n");
}

/** Numbers the subgroups in their order of arrival. WebGPU zeroes the counter with all workgroup memory. */
function drawTicket(counter: string): string[] {
  return [
    "  var ticket = 0u;",
    `  if (lane == 0u) { ticket = atomicAdd(&${counter}, 1u); }`,
    "  let subgroupIndex = subgroupBroadcast(ticket, 0u);",
  ];
}
