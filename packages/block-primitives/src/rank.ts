// Ranks a tile's items by a small digit. Each team counts its digits, a scan turns the counts into the place where
// each team's items of each digit begin, and the items then claim their places in order.
import { itemAt, UpsweepError } from "@upsweep/core";
import { range } from "@upsweep/collective";
import {
  leadingZeros,
  popcount,
  select,
  word,
  type Builder,
  type Subgroup,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { addition, sharedCounters } from "./counters.ts";
import { some } from "./maybe.ts";
import { POSITION_BITS, stabilise } from "./rank-order.ts";
import { blockScan } from "./scan.ts";
import { blocked, padTile, type Tile } from "./tile.ts";

/**
 * How items with one digit are put in order. `ballots` finds them by a vote on each bit, and needs teams that
 * are subgroups. `atomics` lets each take the next place, then checks the order and mends it where needed.
 */
export type RankMethod = "ballots" | "atomics";

/** How `blockRank` ranks a tile. */
export interface RankOptions {
  /** Digits are below 2^bits. */
  readonly bits: number;
  readonly method: RankMethod;
  /** Runs for each digit as soon as its number of items and its first rank are known, as `forEachIndex` would. */
  readonly onDigit?: (digit: U32, turn: U32, count: U32, firstRank: U32) => void;
}

/** The place of each item in a stable sort of the tile by digit. Runs must be single items. Every thread must call it. */
export function blockRank(k: Builder, digits: Tile<U32>, options: RankOptions): U32[] {
  const { layout } = digits;
  const subgroup = k.subgroup?.width === layout.lanes ? k.subgroup : undefined;
  if (layout.run !== 1 || (options.method === "ballots" && subgroup === undefined)) {
    throw new UpsweepError(
      "argument",
      "blockRank needs a tile with runs of one item and, to rank by ballots, subgroup-striped.",
    );
  }
  const voters = options.method === "ballots" ? subgroup : undefined;
  const ranks = claimPlaces(k, digits, options, { voters });
  return voters === undefined ? stabilise(k, layout, ranks) : ranks;
}

/**
 * Like `blockRank` by atomics, but unchecked: equal digits keep their order only as far as the hardware serves them
 * in order. Items past `count` get the places after it. Every thread must call it.
 */
export function blockRankLoosely(k: Builder, digits: Tile<U32>, count: U32, options: Counting): U32[] {
  const { lanes, team } = digits.layout;
  const padding = word(k.threads / lanes)
    .sub(team)
    .mul(2 ** options.bits);
  return claimPlaces(k, padTile(k, digits, count, padding), options, { firstPadded: count });
}

type Counting = Pick<RankOptions, "bits" | "onDigit">;

interface Claiming {
  /** Set to claim by ballots. */
  readonly voters?: Subgroup | undefined;
  /** Set to claim loosely: where the places start of the items whose digit leads past the last team's counters. */
  readonly firstPadded?: U32;
}

function claimPlaces(k: Builder, { layout, items }: Tile<U32>, options: Counting, claiming: Claiming): U32[] {
  const { bits, onDigit } = options;
  const { voters, firstPadded } = claiming;
  const teams = k.threads / layout.lanes;
  const isChecked = voters === undefined && firstPadded === undefined;
  return k.phase(() => {
    const counters = sharedCounters(k, "digitCounters", teams * 2 ** bits + Number(firstPadded !== undefined));
    const ofTeam = counters.from(layout.team.mul(2 ** bits));
    // Without subgroups each claim follows a barrier, which keeps a team's threads in step.
    const isInStep = k.subgroup?.width === layout.lanes;
    // Looking for a tile of one digit costs checked ranks more than it saves them.
    const allAlike = isInStep && firstPadded !== undefined ? k.shared("allAlike", 1) : undefined;
    if (allAlike !== undefined) k.if(k.thread.eq(0), () => allAlike.store(0, 0));
    for (const digit of items) ofTeam.atomic("add", digit, 1);
    k.barrier();
    countsToPlaces(k, counters, teams, bits, (digit, turn, count, firstRank) => {
      onDigit?.(digit, turn, count, firstRank);
      if (allAlike !== undefined) k.if(count.eq(layout.size), () => allAlike.store(0, 1));
      // A place that carries its digit spares each item the register that would hold it until the check.
      return isChecked ? firstRank.add(digit.shl(POSITION_BITS)) : firstRank;
    });
    if (firstPadded !== undefined) k.if(k.thread.eq(0), () => counters.store(teams * 2 ** bits, firstPadded));
    k.barrier();
    if (voters !== undefined) return items.map((digit) => claimByBallots(k, voters, ofTeam, digit, bits));
    const claim = (digit: U32): U32 => {
      if (!isInStep) k.barrier();
      return ofTeam.atomic("add", digit, 1);
    };
    if (allAlike === undefined) return items.map(claim);
    // Claims on one counter would take turns.
    const inPlace = (): U32[] => items.map((_, slot) => layout.position(slot));
    return k.choose(allAlike.load(0).ne(0), inPlace, () => items.map(claim));
  });
}

/** `firstPlaceOf` runs once for each digit. */
function countsToPlaces(
  k: Builder,
  counters: Words,
  teams: number,
  bits: number,
  firstPlaceOf: (digit: U32, turn: U32, count: U32, firstRank: U32) => U32,
): void {
  const bins = 2 ** bits;
  let earlierTurns = word(0);
  for (const turn of range(Math.ceil(bins / k.threads))) {
    const digit = k.thread.add(turn * k.threads);
    const owned = bins % k.threads === 0 ? word(0).eq(0) : digit.lt(bins);
    const column = counters.from(digit);
    const counts = k.choose(
      owned,
      () => range(teams).map((team) => column.load(team * bins)),
      () => range(teams).map(() => word(0)),
    );
    const count = counts.reduce((a, b) => a.add(b));
    const scan = blockScan(k, { layout: blocked(k, 1), items: [count] }, addition);
    const firstRank = itemAt(scan.exclusive(some(earlierTurns)).items, 0).value;
    earlierTurns = earlierTurns.add(scan.total);
    k.if(owned, () => {
      let place = firstPlaceOf(digit, word(turn), count, firstRank);
      counts.forEach((ofTeam, team) => {
        column.store(team * bins, place);
        place = place.add(ofTeam);
      });
    });
  }
}

function claimByBallots(k: Builder, subgroup: Subgroup, places: Words, digit: U32, bits: number): U32 {
  let peers = word(2 ** subgroup.width - 1);
  for (const bit of range(bits)) {
    const isSet = digit.and(2 ** bit).ne(0);
    const votes = subgroup.ballot(isSet);
    peers = peers.and(select(isSet, votes, votes.not()));
  }
  const peersBefore = popcount(peers.and(word(1).shl(subgroup.lane).sub(1)));
  const lastPeer = word(31).sub(leadingZeros(peers));
  const first = k.choose(
    subgroup.lane.eq(lastPeer),
    () => places.atomic("add", digit, peersBefore.add(1)),
    () => word(0),
  );
  return subgroup.shuffle(first, lastPeer).add(peersBefore);
}
