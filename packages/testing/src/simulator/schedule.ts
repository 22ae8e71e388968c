// Decides which workgroup of a launch runs next.
import { itemAt } from "@upsweep/core";
import { Execution } from "./execute.ts";
import { countTo, type Launch, type Program } from "./program.ts";
import { Grid, Workgroup } from "./workgroup.ts";

const MOST_IN_FLIGHT = 16;
const MOST_STALLED = 3;
/** A workgroup passes up to this many pauses in one turn, so that some get well ahead of others. */
const LONGEST_TURN = 8;
/** A workgroup that is to stall does so at one in this many of its chances: its start, and each storage atomic. */
const STALL_ODDS = 3;

/** Runs a launch to its end. */
export function runWorkgroups(program: Program, launch: Launch): void {
  const { chance, settings } = program;
  const { schedule, capabilities } = settings;
  const isSerial = schedule === "serial" || schedule === "reversed";
  const mostInFlight = isSerial ? 1 : Math.min(capabilities.concurrentGroups, MOST_IN_FLIGHT);
  const grid = new Grid(program, launch);

  const unstarted = schedule === "reversed" ? countTo(launch.groups) : countTo(launch.groups).reverse();
  // Nothing comes after the last workgroup, so stalling it would show little.
  const victims = countTo(schedule === "stalled" ? 1 + chance.below(MOST_STALLED) : 0);
  const toStall = new Set(victims.map(() => chance.below(launch.groups - 1)));
  const stalls = ({ group }: Execution): boolean =>
    toStall.has(group.index) && chance.below(STALL_ODDS) === 0 && toStall.delete(group.index);

  const running: Execution[] = [];
  const frozen: Execution[] = [];
  const spare: Workgroup[] = [];
  const startMore = (): void => {
    while (running.length < mostInFlight) {
      const index = unstarted.pop();
      if (index === undefined) break;
      const group = spare.pop() ?? new Workgroup(grid);
      group.begin(index);
      const execution = new Execution(group);
      (stalls(execution) ? frozen : running).push(execution);
    }
    if (running.length === 0) running.push(...frozen.splice(0));
  };

  for (startMore(); running.length > 0; startMore()) {
    const place = chance.below(running.length);
    const execution = itemAt(running, place);
    for (let turn = chance.below(LONGEST_TURN); turn >= 0; turn--) {
      const pause = execution.resume();
      if (pause === "end") spare.push(execution.group);
      else if (pause === "atomic" && stalls(execution)) frozen.push(execution);
      else continue;
      running.splice(place, 1);
      break;
    }
  }
}
