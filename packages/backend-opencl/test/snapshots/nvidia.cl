#pragma OPENCL FP_CONTRACT OFF

static inline uint warp_shuffle(uint value, uint lane) {
  uint result;
  __asm__ __volatile__("shfl.sync.idx.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(result) : "r"(value), "r"(lane));
  return result;
}

static inline uint warp_ballot(uint vote) {
  uint votes;
  __asm__ __volatile__("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                       : "=r"(votes) : "r"(vote));
  return votes;
}

static inline float multiply_f32(float a, float b) {
  float product;
  __asm__("mul.rn.f32 %0, %1, %2;" : "=f"(product) : "f"(a), "f"(b));
  return product;
}

typedef ushort __attribute__((may_alias)) aliasing_ushort;

typedef struct { uint word0, word1; } Arguments;

__attribute__((reqd_work_group_size(64, 1, 1)))
__kernel void upsweep_sampler(
    __global uint *restrict storage0_keys_int,
    __global const uint *restrict storage1_keys_int,
    const Arguments arguments) {
  __local uint arena[68] __attribute__((aligned(16)));
  __local uint *const workgroup0_tile = arena + 4;
  const uint v0 = arguments.word0;
  const uint v1 = arguments.word1;
  const uint v2 = (uint)get_local_id(0) & 31u;
  const uint2 v3_wide = *(__global const uint2 *)&storage1_keys_int[v0];
  const uint v3 = v3_wide.s0;
  const uint v4 = v3_wide.s1;
  const uint v5 = warp_shuffle(v3, v2);
  const uint v6 = warp_ballot(true);
  const uint v7 = as_uint(multiply_f32(as_float(v4), as_float(v5)));
  const uint v8 = *(volatile __global uint *)&storage0_keys_int[v0];
  *(volatile __global uint *)&storage0_keys_int[v1] = v6;
  *(volatile __local uint *)&workgroup0_tile[v2] = v8;
  ((__global aliasing_ushort *)storage0_keys_int)[v1] = (aliasing_ushort)v7;
}
