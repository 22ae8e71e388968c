// Lists the segments that are not short by the kernel that takes them, in one buffer.
//
// It starts with a counter for each list and one for spans. Then comes an entry for each span of the segments that
// the whole device shares, and then the lists.
import { u32, type Call } from "@upsweep/core";
import {
  argument,
  defineKernel,
  defineParameter,
  select,
  storageWords,
  word,
  type Builder,
  type Parameter,
  type U32,
  type Words,
} from "@upsweep/kernel";
import { zeroWords } from "../../engine/clear.ts";
import { forEachItem, itemGrid, spanCount } from "../../engine/tile-loop.ts";
import type { Line, LineList } from "../lines.ts";
import type { Share, Shares } from "../search.ts";

/** The segments longer than `above` that no later list takes. */
export interface ListPlan {
  readonly above: number;
  /** The most that there can be. */
  readonly room: number;
}

/** The segments that the whole device shares: those that are longer, and want more, than these limits. */
export interface SpanPlan {
  readonly spanLength: number;
  readonly wantedAbove: number;
  /** The most spans. Segments that overlap may need more, and then some stay in the last list. */
  readonly room: number;
}

/** A shared segment is longer than this many spans, so each has a table to itself if there is one for as many. */
export const SPANS_PER_TABLE = 4;

const HEADER_WORDS = 8;
const SPAN_COUNTER = HEADER_WORDS - 1;
const LINE_WORDS = 4;
/** A line, its first span, and how many it has. */
const SPAN_WORDS = LINE_WORDS + 2;

function storeLine(entry: Words, { start, length, wanted, output }: Line): void {
  [start, length, wanted, output].forEach((bits, at) => entry.store(at, bits));
}

function loadLine(entry: Words, index: U32): Line {
  const [start, length, wanted, output] = [entry.load(0), entry.load(1), entry.load(2), entry.load(3)];
  return { index, start, length, wanted, output, stride: word(1) };
}

interface ListParameters {
  lines: LineList;
  table: Words;
  lists: readonly { above: U32; start: U32 }[];
  spans: { spanLength: U32; wantedAbove: U32; room: U32 } | undefined;
}

/** Gives a segment its spans if it needs some and they are left, and says how many. */
function shareLine(k: Builder, { table, spans }: ListParameters, line: Line): U32 {
  if (spans === undefined) return word(0);
  const given = k.variable(word(0));
  const count = spanCount(line.length, spans.spanLength);
  k.if(count.gt(SPANS_PER_TABLE).and(line.wanted.gt(spans.wantedAbove)), () => {
    const first = table.atomic("add", SPAN_COUNTER, count);
    given.set(select(first.add(count).le(spans.room), count, 0));
    k.for(first, first.add(given.get()), (span) => {
      const entry = table.from(span.mul(SPAN_WORDS).add(HEADER_WORDS));
      storeLine(entry, line);
      [first, count].forEach((bits, at) => entry.store(LINE_WORDS + at, bits));
    });
  });
  return given.get();
}

const listKernel = defineKernel("listSegments", (k, parameters: ListParameters) => {
  const { lines, table, lists } = parameters;
  forEachItem(k, lines.count, (index) => {
    const line = lines.at(index);
    const length = select(line.wanted.ne(0).and(shareLine(k, parameters, line).eq(0)), line.length, 0);
    lists.forEach(({ above, start }, list) =>
      k.if(length.gt(above).and(length.le(lists[list + 1]?.above ?? 2 ** 32 - 1)), () =>
        storeLine(table.from(table.atomic("add", list, 1).mul(LINE_WORDS).add(start)), line),
      ),
    );
  });
});

const listed = defineParameter((_, { table, list, start }: { table: Words; list: U32; start: U32 }): LineList => ({
  count: table.load(list),
  at: (index) => loadLine(table.from(index.mul(LINE_WORDS).add(start)), index),
}));

const spanShares = defineParameter((_, { table, tableCount }: { table: Words; tableCount: U32 }): Shares => {
  const ofGroup = (group: U32): Share => {
    const entry = table.from(group.mul(SPAN_WORDS).add(HEADER_WORDS));
    const spans = entry.load(LINE_WORDS + 1);
    const firstGroup = select(spans.eq(0), group, entry.load(LINE_WORDS));
    return { line: loadLine(entry, group), table: firstGroup.div(SPANS_PER_TABLE), firstGroup, spans: spans.max(1) };
  };
  return {
    tableCount,
    ofGroup,
    ofTable(index) {
      // The segment that starts among a table's spans has the last of them.
      const share = ofGroup(index.mul(SPANS_PER_TABLE).add(SPANS_PER_TABLE - 1));
      const wanted = select(share.table.eq(index), share.line.wanted, 0);
      return { ...share, table: index, line: { ...share.line, wanted } };
    },
  };
});

/** Sorts at most `count` lines into lists and spans, which bind one buffer. The spans' room is whole tables. */
export function listSegments(
  call: Call,
  lines: Parameter<LineList>,
  count: number,
  lists: readonly ListPlan[],
  spans: SpanPlan | undefined,
): { lists: Parameter<LineList>[]; shares: Parameter<Shares> } {
  const startOf = (list: number): number =>
    lists
      .slice(0, list)
      .reduce((sum, { room }) => sum + room * LINE_WORDS, HEADER_WORDS + (spans?.room ?? 0) * SPAN_WORDS);
  const scratch = call.scratch(u32, startOf(lists.length));
  zeroWords(call, scratch, startOf(0));
  listKernel(call, itemGrid(call, count), {
    lines,
    table: storageWords(scratch, "write"),
    lists: lists.map(({ above }, list) => ({ above: argument(above), start: argument(startOf(list)) })),
    spans: spans && {
      spanLength: argument(spans.spanLength),
      wantedAbove: argument(spans.wantedAbove),
      room: argument(spans.room),
    },
  });
  const table = storageWords(scratch, "read");
  return {
    lists: lists.map((_, list) => listed({ table, list: argument(list), start: argument(startOf(list)) })),
    shares: spanShares({ table, tableCount: argument((spans?.room ?? 0) / SPANS_PER_TABLE) }),
  };
}
