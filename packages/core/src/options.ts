import { describeValue, UpsweepError } from "./errors.ts";

/** The `typeof` that each option must have. `any` leaves the check to the option's user. */
export type OptionTypes<Options> = Readonly<
  Record<keyof Options, "boolean" | "function" | "object" | "string" | "any">
>;

/** Refuses unknown options, since a misspelt one would silently give another result. */
export function checkOptions<Options extends object>(
  caller: string,
  options: Options,
  types: OptionTypes<Options>,
): void {
  const given: unknown = options;
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new UpsweepError("argument", `${caller}: the options must be an object, not ${describeValue(given)}.`);
  }
  const expected: Readonly<Record<string, string>> = types;
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(expected, name)) {
      const known = Object.keys(types).join(", ");
      throw new UpsweepError(
        "argument",
        `${caller}: there is no option ${describeValue(name)}. The options are ${known}.`,
      );
    }
    if (expected[name] !== "any" && (typeof value !== expected[name] || value === null)) {
      throw new UpsweepError(
        "argument",
        `${caller}: the option ${name} must be of type ${expected[name]}, not ${describeValue(value)}.`,
      );
    }
  }
}
