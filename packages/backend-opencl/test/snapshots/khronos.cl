#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

static inline uint span_ballot(int vote) {
  const uint4 votes = sub_group_ballot(vote);
  const uint span = get_sub_group_local_id() >> 5;
  return span == 0 ? votes.x : span == 1 ? votes.y : span == 2 ? votes.z : votes.w;
}

typedef ushort __attribute__((may_alias)) aliasing_ushort;

typedef struct { uint word0, word1; } Arguments;

__attribute__((reqd_work_group_size(64, 1, 1)))
__attribute__((intel_reqd_sub_group_size(16)))
__kernel void upsweep_sampler(
    __global uint *restrict storage0_keys_int,
    __global const uint *restrict storage1_keys_int,
    const Arguments arguments) {
  __local uint arena[68] __attribute__((aligned(16)));
  __local uint *const workgroup0_tile = arena + 4;
  const uint v0 = arguments.word0;
  const uint v1 = arguments.word1;
  const uint v2 = get_sub_group_local_id();
  const uint2 v3_wide = *(__global const uint2 *)&storage1_keys_int[v0];
  const uint v3 = v3_wide.s0;
  const uint v4 = v3_wide.s1;
  const uint v5 = sub_group_shuffle(v3, v2);
  const uint v6 = span_ballot(true);
  const uint v7 = as_uint(as_float(v4) * as_float(v5));
  const uint v8 = atomic_load_explicit((volatile __global atomic_uint *)&storage0_keys_int[v0], memory_order_relaxed, memory_scope_device);
  atomic_store_explicit((volatile __global atomic_uint *)&storage0_keys_int[v1], v6, memory_order_relaxed, memory_scope_device);
  *(volatile __local uint *)&workgroup0_tile[v2] = v8;
  ((__global aliasing_ushort *)storage0_keys_int)[v1] = (aliasing_ushort)v7;
}
