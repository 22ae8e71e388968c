/** What kind of failure an {@link UpsweepError} reports. */
export type ErrorCode =
  | "shape"
  | "dtype"
  | "device"
  | "argument"
  | "limit"
  | "unsupported"
  | "disposed"
  | "compile"
  | "out-of-memory"
  | "device-lost";

/** Every failure of the library. The message names the cause and the remedy. */
export class UpsweepError extends Error {
  /** The same for every code. */
  override readonly name = "UpsweepError";
  /** The kind of failure, for programs to test. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Gives a backend's failure a code if it has none. */
export function asUpsweepError(error: unknown, code: ErrorCode): UpsweepError {
  if (error instanceof UpsweepError) return error;
  return new UpsweepError(code, error instanceof Error ? error.message : String(error), { cause: error });
}

/** A short description of a caller's value, for messages. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (!Array.isArray(value)) return `an object of type ${Object.prototype.toString.call(value).slice(8, -1)}`;
  return value.length <= 8 ? `[${value.map(describeValue).join(", ")}]` : `an array of ${value.length} items`;
}

/** The item at `index`, where the library's own logic guarantees one. */
export function itemAt<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`Upsweep has a bug: no item ${index} among ${items.length}.`);
  return item;
}
