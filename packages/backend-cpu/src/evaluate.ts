import { UpsweepError } from "@upsweep/core";
import { PRELUDE } from "./semantics.ts";

/** Runs generated statements after the helpers that spellings rely on, and gives what they return. */
export function evaluate<Result>(source: string): Result {
  try {
    // oxlint-disable-next-line no-implied-eval -- compiling is this backend's job
    return (new Function(`"use strict";\n${PRELUDE}\n${source}`) as () => Result)();
  } catch (cause) {
    if (!(cause instanceof EvalError)) throw cause;
    throw new UpsweepError(
      "unsupported",
      "The CPU backend compiles kernels with `new Function`, which the Content-Security-Policy or the runtime " +
        "forbids here. Allow 'unsafe-eval' in script-src, or use the WebGPU backend.",
      { cause },
    );
  }
}
