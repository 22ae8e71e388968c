// Gathers what one launch needs: its buffers, its arguments, and the key that finds its compiled kernel.
import { u32, type Call, type Storage, type UniformArgument } from "@upsweep/core";
import type { Flow } from "./flow.ts";
import { Key, type Token } from "./key.ts";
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

const [READ, WRITTEN, RAGGED, ARGUMENT] = [Symbol("r"), Symbol("w"), Symbol("~"), Symbol("a")];

/** The buffers, arguments and key of one launch, as its parameters add to them. */
export class Site {
  /** The call that the launch belongs to. */
  readonly call: Call;
  /** The buffers so far, each once. */
  readonly bindings: { readonly name: string; readonly storage: Storage; writable: boolean }[] = [];
  /** The launch arguments so far. */
  readonly args: number[] = [];
  /** The arguments that a replay takes anew from their uniforms. */
  uniforms: UniformArgument[] | undefined;
  #key = Key.empty();

  constructor(call: Call) {
    this.call = call;
  }

  /** What finds the compiled kernel. */
  get key(): string {
    return this.#key.text;
  }

  /** Makes the kernel depend on `choice`: each distinct one is compiled apart. */
  vary(choice: Token): void {
    this.#key = this.#key.with(choice);
  }

  /** The index of a storage's binding. Parameters that look at one storage share it. */
  buffer(name: string, storage: Storage, writable: boolean): number {
    // A plain loop, since `findIndex` costs a warm call a twentieth of its time.
    let index = 0;
    while (index < this.bindings.length && this.bindings[index]?.storage !== storage) index++;
    const shared = index < this.bindings.length ? this.bindings[index] : undefined;
    if (shared === undefined) this.bindings.push({ name, storage, writable });
    else shared.writable ||= writable;
    this.#key = this.#key.with(writable ? WRITTEN : READ).with(index);
    if (storage.ragged) this.vary(RAGGED);
    return index;
  }

  /** The index of a new launch argument. */
  argument(bits: number): number {
    this.vary(ARGUMENT);
    return this.args.push(bits) - 1;
  }

  /** Has a recording take the argument at `index` from `current` for each replay. */
  follow(index: number, current: () => number): void {
    (this.uniforms ??= []).push({ index, current });
  }
}

/** What a callback takes from outside, kept so that it can be taken anew for another call. */
export class CallbackSite extends Site {
  readonly #captures: ((site: Site) => unknown)[] = [];

  /** Runs `bind` now and for each later call. It must ask for as many buffers and arguments each time. */
  capture<Bound>(bind: (site: Site) => Bound): Bound {
    this.#captures.push(bind);
    return bind(this);
  }

  /** Nothing is shared here, so that the indices are the same in every call. The kernel's site shares them. */
  override buffer(name: string, storage: Storage, writable: boolean): number {
    return this.bindings.push({ name, storage, writable }) - 1;
  }

  /** The buffers and arguments as they are for `call`. */
  takenFor(call: Call): Site {
    if (call === this.call) return this;
    const site = new CallbackSite(call);
    for (const bind of this.#captures) bind(site);
    return site;
  }
}

/** The launch argument at an index that {@link Site.argument} gave. */
export function readArgument(index: number): U32 {
  const trace = currentTrace();
  const result = trace.register("u32");
  trace.emit({ kind: "argument", result, index });
  return new Value(u32, [result]);
}
