// Flattens a kernel into instructions.
import { splitDoubles } from "@upsweep/backend-cpu";
import { itemAt } from "@upsweep/core";
import type { Block, Kernel, Statement } from "@upsweep/ir";
import { atomicStep, loadStep, narrowStoreStep, storeStep } from "./access-steps.ts";
import type { Chance } from "./chance.ts";
import { Columns } from "./columns.ts";
import { argumentStep, computeStep, copyStep, divisorCheck } from "./compute-steps.ts";
import type { Settings } from "./options.ts";
import { countTo, type Column, type Instruction, type Program, type Step } from "./program.ts";
import { ballotStep, shuffleStep } from "./subgroup-steps.ts";
import { spreadStep } from "./unwritten.ts";

type Jump = Extract<Instruction, { kind: "jump" }>;

/** Prepares a well-formed kernel for running. */
export function assemble(kernel: Kernel, settings: Settings, chance: Chance): Program {
  const body = splitDoubles(kernel.body);
  const columns = new Columns(body, kernel.threads);
  const instructions: Instruction[] = [];
  const run = (step: Step, spread?: Step): void => void instructions.push({ kind: "step", step, spread });
  const copy = (target: Column, source: Column): void =>
    run(copyStep(target, source), spreadStep("copy", target, [source]));

  const addBarrier = (storage: boolean): void => {
    instructions.push({ kind: "meet", isBarrier: true });
    run((group, threads) => group.passBarrier(threads, storage));
    instructions.push({ kind: "pause", pause: "barrier" });
  };

  const addCompute = ({ operation, result, args }: Extract<Statement, { kind: "compute" }>): void => {
    const [target, sources] = [columns.of(result), args.map(columns.of)];
    const spread = spreadStep(operation, target, sources);
    if (operation === "shuffle" || operation === "ballot") {
      instructions.push({ kind: "meet", isBarrier: false });
      return run((operation === "shuffle" ? shuffleStep : ballotStep)(target, sources), spread);
    }
    if (operation === "div" || operation === "rem") run(divisorCheck(itemAt(sources, 1)));
    run(computeStep(operation, target, sources), spread);
  };

  const add = (statement: Statement, breaks: Jump[]): void => {
    switch (statement.kind) {
      case "compute":
        return addCompute(statement);
      case "argument": {
        const target = columns.of(statement.result);
        return run(argumentStep(target, statement.index), spreadStep("copy", target, []));
      }
      case "declare":
      case "set":
        return copy(columns.of(statement.variable), columns.of(statement.value));
      case "get":
        return copy(columns.of(statement.result), columns.of(statement.variable));
      case "load":
        return run(loadStep(statement, columns));
      case "store":
        return run(storeStep(statement, columns));
      case "narrowStore":
        return run(narrowStoreStep(statement, columns));
      case "atomic":
        if (statement.memory.space === "storage") instructions.push({ kind: "pause", pause: "atomic" });
        else if (settings.atomicOrder === "threads" && statement.result !== undefined) {
          instructions.push({ kind: "scatter" });
        }
        return run(atomicStep(statement, columns));
      case "uniformLoad":
        addBarrier(false);
        run(loadStep({ ...statement, results: [statement.result] }, columns));
        return addBarrier(false);
      case "barrier":
        return addBarrier(statement.storage);
      case "if": {
        const branch: Instruction = { kind: "unless", condition: columns.of(statement.condition), target: 0 };
        const skip: Jump = { kind: "jump", target: 0 };
        instructions.push(branch);
        addBlock(statement.body, breaks);
        if (statement.otherwise.length > 0) instructions.push(skip);
        branch.target = instructions.length;
        addBlock(statement.otherwise, breaks);
        skip.target = instructions.length;
        return;
      }
      case "loop": {
        const repeat: Jump = { kind: "jump", target: instructions.length };
        const exits: Jump[] = [];
        addBlock(statement.body, exits);
        instructions.push(repeat);
        for (const exit of exits) exit.target = instructions.length;
        return;
      }
      case "break": {
        const exit: Jump = { kind: "jump", target: 0 };
        breaks.push(exit);
        instructions.push(exit);
      }
    }
  };

  const addBlock = (block: Block, breaks: Jump[]): void => {
    for (const statement of block) {
      add(statement, breaks);
      columns.leave(statement);
    }
  };

  addBlock(body, []);
  const linear = countTo(kernel.threads);
  const localIndices = settings.laneMapping === "shuffled" ? chance.shuffled(linear) : linear;
  const { length: registerCount, constants } = columns;
  return { kernel, settings, chance, instructions, registerCount, constants, localIndices };
}
