// Gathers what one launch needs: its buffers, its arguments, and the key that finds its compiled kernel.
import { u32, type Call, type Storage } from "@upsweep/core";
import type { Flow } from "./flow.ts";
import { currentTrace } from "./trace.ts";
import { Value, type U32 } from "./value.ts";

/** Something that a launch passes to a kernel, whose body receives it as `Traced`. */
export abstract class Parameter<Traced> {
  /**
   * Runs on every launch. The function that it returns runs only when the kernel is traced, so whatever
   * that function closes over, other than the indices that `site` gave, must be told to `site.vary`.
   */
  abstract bind(site: Site, name: string): (k: Flow) => Traced;
}

class BoundParameter<Traced> extends Parameter<Traced> {
  readonly bind: Parameter<Traced>["bind"];

  constructor(bind: Parameter<Traced>["bind"]) {
    super();
    this.bind = bind;
  }
}

/** Makes a parameter from its {@link Parameter.bind}. */
export function parameter<Traced>(bind: Parameter<Traced>["bind"]): Parameter<Traced> {
  return new BoundParameter(bind);
}

export class Site {
  readonly call: Call;
  readonly bindings: { readonly name: string; readonly storage: Storage; writable: boolean }[] = [];
  readonly args: number[] = [];
  key = "";

  constructor(call: Call) {
    this.call = call;
  }

  /** Makes the kernel depend on `choice`: each distinct one is compiled apart. */
  vary(choice: string | number | boolean | undefined): void {
    this.key += typeof choice === "string" ? `${choice.length}:${choice}` : `${choice};`;
  }

  /** The index of a storage's binding. Parameters that look at one storage share it. */
  buffer(name: string, storage: Storage, writable: boolean): number {
    let index = this.bindings.findIndex((binding) => binding.storage === storage);
    const shared = this.bindings[index];
    if (shared === undefined) index = this.bindings.push({ name, storage, writable }) - 1;
    else shared.writable ||= writable;
    this.key += `${writable ? "w" : "r"}${index};`;
    return index;
  }

  /** The index of a new launch argument. */
  argument(bits: number): number {
    this.key += "a";
    return this.args.push(bits) - 1;
  }
}

/** The launch argument at an index that {@link Site.argument} gave. */
export function readArgument(index: number): U32 {
  const trace = currentTrace();
  const result = trace.register("u32");
  trace.emit({ kind: "argument", result, index });
  return new Value(u32, [result]);
}
