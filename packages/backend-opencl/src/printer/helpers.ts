// Declarations that a kernel's source carries only if it uses them.

const lines = (...text: string[]): string => text.join("\n");

// PTX fuses a multiply into an add unless it names its rounding, whatever the OpenCL C pragma said.
const unfusedMultiply = (type: string, bits: number, constraint: string): string =>
  lines(
    `static inline ${type} multiply_f${bits}(${type} a, ${type} b) {`,
    `  ${type} product;`,
    `  __asm__("mul.rn.f${bits} %0, %1, %2;" : "=${constraint}"(product) : "${constraint}"(a), "${constraint}"(b));`,
    "  return product;",
    "}",
  );

/** The declaration of each helper, by the name that code refers to it with. */
export function helperSources() {
  return {
    aliasing_ushort: "typedef ushort __attribute__((may_alias)) aliasing_ushort;",
    multiply_f32: unfusedMultiply("float", 32, "f"),
    multiply_f64: unfusedMultiply("double", 64, "d"),
    // NVIDIA's front end never finishes some chains of `?:`, such as the maximum of 32 signed bytes.
    opaque_select: lines(
      "static inline uint opaque_select(uint condition, uint then, uint otherwise) {",
      "  uint chosen;",
      '  __asm__("{ .reg .pred p; setp.ne.u32 p, %1, 0; selp.b32 %0, %2, %3, p; }"',
      '          : "=r"(chosen) : "r"(condition), "r"(then), "r"(otherwise));',
      "  return chosen;",
      "}",
    ),
    // Otherwise it adds each constant to the index first, in 64 bits.
    opaque_bytes: lines(
      "static inline long opaque_bytes(uint words) {",
      "  long bytes;",
      '  __asm__("mul.wide.u32 %0, %1, 4;" : "=l"(bytes) : "r"(words));',
      "  return bytes;",
      "}",
    ),
    warp_shuffle: lines(
      "static inline uint warp_shuffle(uint value, uint lane) {",
      "  uint result;",
      '  __asm__ __volatile__("shfl.sync.idx.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(result) : "r"(value), "r"(lane));',
      "  return result;",
      "}",
    ),
    warp_ballot: lines(
      "static inline uint warp_ballot(uint vote) {",
      "  uint votes;",
      '  __asm__ __volatile__("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"',
      '                       : "=r"(votes) : "r"(vote));',
      "  return votes;",
      "}",
    ),
    span_ballot: lines(
      "static inline uint span_ballot(int vote) {",
      "  const uint4 votes = sub_group_ballot(vote);",
      "  const uint span = get_sub_group_local_id() >> 5;",
      "  return span == 0 ? votes.x : span == 1 ? votes.y : span == 2 ? votes.z : votes.w;",
      "}",
    ),
  };
}

/** Notes that a helper is needed, and gives its name back. */
export type UseHelper = (name: keyof ReturnType<typeof helperSources>) => string;
