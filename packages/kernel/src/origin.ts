// Points an error at the line of the user's code that caused it.
import { UpsweepError } from "@upsweep/core";

const LIBRARY_FRAME =
  /(?:@upsweep|packages)[\\/](?:ir|core|kernel|collective|block-primitives|device-primitives)[\\/](?:src|dist)[\\/]/;
const PLACE = /(?:\(|@(?=\w+:)|at (?!.*\())(.+:\d+:\d+)\)?$/;

/** Deep enough to get from a value's method or a nested block primitive back to the user's code. */
const FRAMES = 48;

/** Runs `body` with long stack traces, and adds the user's line to the message of an error that it throws. */
export function withOrigins<Result>(body: () => Result): Result {
  const frames: unknown = Reflect.get(Error, "stackTraceLimit");
  Reflect.set(Error, "stackTraceLimit", FRAMES);
  try {
    return body();
  } catch (error) {
    throw error instanceof UpsweepError ? pointAt(error, error) : error;
  } finally {
    Reflect.set(Error, "stackTraceLimit", frames);
  }
}

/** Adds to an error's message the innermost line outside the library at which `origin` was made. */
export function pointAt(error: UpsweepError, origin: Error | undefined): UpsweepError {
  const frames = (origin?.stack ?? "").replace(origin?.message ?? "", "").split("\n");
  const places = frames.flatMap((frame) => PLACE.exec(frame)?.[1] ?? []);
  const first = places.findIndex((place) => !LIBRARY_FRAME.test(place));
  // In a bundle the library's own frames look like the user's, and the first of them would mislead.
  if (first < 1) return error;
  const { message } = error;
  const pointer = ` See ${places[first]}`;
  if (message.endsWith(pointer)) return error;
  error.message += pointer;
  error.stack = error.stack?.replace(message, () => error.message);
  return error;
}
