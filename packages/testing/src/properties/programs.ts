// Random kernels, which must give the same words on the device as on the simulator.
// They do no float arithmetic, whose last bits may differ.
import { range } from "@upsweep/collective";
import { f32, itemAt, openDevice, u32, type Device, type ScalarType } from "@upsweep/core";
import { defineKernel, fromBits, launch, leadingZeros, mulHigh, popcount, select } from "@upsweep/kernel";
import { storageWords, word, wordsOf, type Builder, type U32, type Value, type Words } from "@upsweep/kernel";
import * as fc from "fast-check";
import type { Case, CaseSettings } from "../conformance/case.ts";
import { expectItems, generate, Items, SCALAR_TYPES } from "../harness/index.ts";
import { simulatorBackend } from "../simulator/backend.ts";
import { propertyCase } from "./search.ts";

const [GROUPS, THREADS, SLOTS] = [3, 24, 8];
const AWKWARD = [0, 1, 31, 32, 0x7fffffff, 0x80000000, 0x7f800000, 0x7fc00000, 0xffffffff];
const NUMBERS = SCALAR_TYPES.filter(({ kind }) => kind !== "bool");
const INTEGERS = NUMBERS.filter(({ kind }) => kind !== "float");
const INTEGER_METHODS = ["add", "sub", "mul", "div", "rem", "and", "or", "xor", "shl", "shr"] as const;
const RELATIONS = ["eq", "ne", "lt", "le", "gt", "ge", "before"] as const;

/** What a step does, and the numbers that make its choices. Any list of steps is a valid kernel. */
interface Step {
  readonly action: number;
  readonly choices: readonly number[];
  /** The body, where the step is a branch or a loop. */
  readonly body: readonly Step[];
}

function stepsAt(depth: number): fc.Arbitrary<Step[]> {
  const choices = fc.array(fc.nat(999), { minLength: 6, maxLength: 6 });
  const body = depth === 2 ? fc.constant([]) : stepsAt(depth + 1);
  return fc.array(fc.record({ action: fc.nat(17), choices, body }), { maxLength: depth === 0 ? 30 : 5, size: "max" });
}

function traceSteps(k: Builder, program: readonly Step[], input: Words, output: Words): void {
  const own = k.group.mul(THREADS).add(k.thread).mul(SLOTS);
  const variables = range(SLOTS).map((slot) => k.variable(input.load(own.add(slot))));
  const [table, shared] = [k.private("table", 4), k.shared("shared", THREADS)];
  for (const index of range(4)) table.store(index, index);

  const trace = (steps: readonly Step[], outer: readonly U32[], isUniform: boolean, inLoop: boolean): void => {
    const words = [...outer];
    for (const { action, choices, body } of steps) {
      let taken = 0;
      const pick = <T>(options: readonly T[]): T =>
        itemAt(
          options,
          (itemAt(choices, taken % choices.length) + Math.floor(taken++ / choices.length)) % options.length,
        );
      const some = (): U32 => pick([...words.slice(-5), pick(variables).get(), word(pick(AWKWARD))]);
      const typed = (dtype: ScalarType): Value => fromBits(dtype, range(Math.ceil(dtype.bytes / 4)).map(some));
      const condition = (dtype = pick(NUMBERS)) => typed(dtype)[pick(RELATIONS)](typed(dtype));
      // Adding to a variable brings every result to the output.
      const keep = (value: Value, variable = pick(variables)): void => {
        words.push(...wordsOf(value));
        variable.set(wordsOf(value).reduce((total, part) => total.mul(3).add(part), variable.get()));
      };
      const integerOperation = (dtype = pick(INTEGERS)) => keep(typed(dtype)[pick(INTEGER_METHODS)](typed(dtype)));
      const exchange = (): void => {
        shared.store(k.thread, some());
        k.barrier();
        const mine = shared.load(some().rem(THREADS));
        k.barrier();
        shared.atomic(pick(["add", "min", "max", "and", "or", "xor"] as const), some().rem(THREADS), mine);
        k.barrier();
        keep(shared.load(k.thread));
        k.barrier();
      };
      itemAt<() => unknown>(
        [
          integerOperation,
          integerOperation,
          () => integerOperation(u32),
          (dtype = pick(NUMBERS)) => keep(typed(dtype)[pick(["min", "max"] as const)](typed(dtype))),
          () => keep(typed(pick(NUMBERS))[pick(["neg", "abs"] as const)]()),
          () => keep(typed(pick(NUMBERS)).cast(pick(INTEGERS))),
          () => keep(pick([popcount, leadingZeros, (value: U32) => mulHigh(value, some())])(some())),
          () => keep(select(condition()[pick(["and", "or"] as const)](condition().not()), some(), some())),
          () => pick(variables).set(some()),
          () => table.store(some().and(3), some()),
          () => keep(table.load(some().and(3))),
          () => keep(input.load(some().rem(GROUPS * THREADS * SLOTS))),
          () => isUniform && exchange(),
          () => inLoop && !isUniform && k.breakIf(condition()),
          () =>
            k.if(
              condition(),
              () => trace(body, words, false, inLoop && !isUniform),
              () => pick(variables).set(some()),
            ),
          () => k.for(0, some().and(3), (index) => trace(body, [...words, index], false, true)),
          () => k.for(0, k.group, (index) => trace(body, [...words, index], isUniform, !isUniform)),
          () => k.if(k.group.ne(pick([0, 1])), () => trace(body, words, isUniform, inLoop)),
        ],
        action,
      )();
    }
  };
  trace(program, [k.thread, ...variables.map((variable) => variable.get())], true, false);
  variables.forEach((variable, slot) => output.store(own.add(slot), variable.get()));
}

function run(device: Device, program: readonly Step[], items: Items) {
  const kernel = defineKernel<{ input: Words; output: Words }>("random", (k, { input, output }) =>
    traceSteps(k, program, input, output),
  );
  const output = device.empty(u32, items.length);
  const parameters = { input: storageWords(items.upload(device), "read"), output: storageWords(output, "write") };
  launch(device, kernel, { groups: GROUPS, threads: THREADS }, parameters);
  return output;
}

/** The case of random kernels. */
export function programCases(settings: CaseSettings): Case[] {
  return [
    propertyCase("random kernels", settings, {
      inputs: fc.tuple(stepsAt(0), fc.nat(1000)),
      quickRuns: 5,
      async check(device, [program, seed]) {
        const words = new Items(u32, generate(f32, GROUPS * THREADS * SLOTS, "random", seed).bytes);
        const simulator = openDevice(simulatorBackend());
        const expected = await Items.read(run(simulator, program, words));
        simulator.dispose();
        await expectItems(run(device, program, words), expected, "The kernel's output");
      },
    }),
  ];
}
