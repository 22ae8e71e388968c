// The whole suite. A new group of cases registers here.
import { arithmeticCases } from "./arithmetic.ts";
import type { Case } from "./case.ts";

const groups: readonly (() => readonly Case[])[] = [arithmeticCases];

/** Every case of every tier. */
export function conformanceCases(): Case[] {
  return groups.flatMap((group) => group());
}
