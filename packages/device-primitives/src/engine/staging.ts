// Makes a call's arrays safe for its kernels: no output overlaps what is still to be read, and all can be bound.
import type { Extent } from "@upsweep/collective";
import {
  itemAt,
  recipesOf,
  regionsOverlap,
  UpsweepError,
  type Call,
  type DeviceArray,
  type Region,
} from "@upsweep/core";
import { packColumns, unpackColumns } from "./columns.ts";
import { copy } from "./copy.ts";

type Arrays = Readonly<Record<string, DeviceArray | undefined>>;

export interface Staging<Inputs extends Arrays, Outputs extends Arrays> {
  /** Arrays of one extent. */
  readonly inputs: Inputs;
  readonly extent: Extent;
  /** Each is written up to its own count. */
  readonly outputs: Outputs;
  /** The most buffers that any one kernel binds beside these arrays. */
  readonly otherBuffers: number;
  /** Set where all input is read before any output is written. */
  readonly readsFirst?: boolean;
  /** Set where the outputs' items are read, or only some of them are written. */
  readonly updates?: boolean;
}

const present = (arrays: Arrays): DeviceArray[] => Object.values(arrays).filter((array) => array !== undefined);
const regionsOf = (arrays: readonly DeviceArray[]): Region[] => arrays.flatMap((array) => array.regions());

/** The most buffers that a kernel binds to reach all of these arrays. */
export function bufferCountOf(arrays: readonly DeviceArray[]): number {
  return arrays.reduce((count, array) => count + array.bufferCount, 0);
}

function replaceEach<Given extends Arrays>(arrays: Given, replace: (array: DeviceArray) => DeviceArray): Given;
function replaceEach(arrays: Arrays, replace: (array: DeviceArray) => DeviceArray): Arrays {
  const replaced: Record<string, DeviceArray | undefined> = {};
  for (const [role, array] of Object.entries(arrays)) replaced[role] = array && replace(array);
  return replaced;
}

/** Runs `body` on the arrays or on stand-ins for them. Trace the callbacks first, since they may read arrays too. */
export function staged<Inputs extends Arrays, Outputs extends Arrays>(
  call: Call,
  { inputs, extent, outputs, otherBuffers, readsFirst = false, updates = false }: Staging<Inputs, Outputs>,
  body: (inputs: Inputs, outputs: Outputs) => void,
): void {
  // A lazy array may read any item of what it is made of for each of its own.
  const read = regionsOf(present(inputs).filter((input) => !readsFirst || recipesOf(input).length > 0));
  const written = regionsOf(present(outputs));
  if (written.some((region, index) => written.slice(0, index).some((other) => regionsOverlap(region, other)))) {
    throw new UpsweepError(
      "argument",
      `${call.name}: the arrays of the option out overlap each other. Give each its own items.`,
    );
  }
  const crowded = bufferCountOf(present(inputs)) + written.length + otherBuffers > call.capabilities.maxBindings;
  const isPacked = (array: DeviceArray): boolean => crowded && array.source.kind !== "buffer";
  const clashes = (array: DeviceArray): boolean =>
    call.hasRead(array) || array.regions().some((region) => read.some((other) => regionsOverlap(region, other)));

  const detours: [standIn: DeviceArray, output: DeviceArray][] = [];
  const safeOutputs = replaceEach(outputs, (output) => {
    if (!isPacked(output) && !clashes(output)) return output;
    detours.push([updates ? packColumns(call, output, output) : call.scratch(output.dtype, output.length), output]);
    return itemAt(detours, detours.length - 1)[0];
  });
  if (updates) for (const output of present(outputs)) call.reads(output);
  body(
    replaceEach(inputs, (input) => (isPacked(input) ? packColumns(call, extent, input) : input)),
    safeOutputs,
  );
  for (const [standIn, output] of detours)
    (output.source.kind === "zip" ? unpackColumns : copy)(call, output, standIn, output);
}
