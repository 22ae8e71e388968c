import { describe, expect, test } from "vitest";
import { bool, f16, f32, f64, i32, i64, u32, u64, u8 } from "../../core/src/index.ts";
import { constant, select, uniform } from "../src/index.ts";
import { openCpu, runBody, runCallback } from "./support.ts";

const { device } = openCpu({ float64: false, workgroupBytes: 1024 });
const failure = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });
const tracing = (body) => () => runBody(device, [1], (k, words) => body(words.load(0), k, words));

describe("scope", () => {
  test.each([
    ["branch", (k, condition, body) => k.if(condition, body)],
    ["loop", (k, _, body) => k.for(0, 2, body)],
  ])("a value cannot leave its %s", (_, enclose) => {
    const body = (x, k, words) => {
      let inner;
      enclose(k, x.gt(0), () => (inner = x.add(1)));
      words.store(0, inner);
    };
    expect(tracing(body)).toThrow(failure("argument", /outside the branch.*k\.variable/));
  });

  test("a value cannot leave its kernel or callback", async () => {
    let kept;
    await runCallback(device, 1, (x) => (kept = x.add(1)));
    expect(() => kept.add(1)).toThrow(failure("argument", /only while a kernel or callback is traced/));
    expect(tracing((x) => x.add(kept))).toThrow(failure("argument", /outside the branch, loop or callback/));
  });

  test("a break needs a loop", () => {
    expect(tracing((_, k) => k.break())).toThrow(failure("compile", /break is outside any loop/));
  });

  test("a kernel's body cannot capture a uniform", () => {
    expect(tracing((x) => x.add(uniform(1)))).toThrow(failure("argument", /cannot capture a uniform/));
  });
});

describe("JavaScript's operators", () => {
  test.each([(x) => x + 1, (x) => x < 2, (x) => -x, (x) => Math.max(x, 1), () => uniform(2) * 2])(
    "%s is refused",
    (body) => expect(tracing(body)).toThrow(failure("argument", /JavaScript operator/)),
  );

  test.each([
    (x) => select(x.gt(1) && x.lt(5), x, 0),
    (x) => (x.gt(1) ? x : x.add(1)),
    (x) => (x.cast(f64).isNaN() ? x : x.add(1)),
    (x) => (x.cast(i64).lt(3) ? x : x.add(1)),
  ])("the unused comparison in %s is refused", (callback) => {
    expect(() => runCallback(device, 1, callback)).toThrow(failure("argument", /comparison that it never uses/));
  });

  test.each([
    [(x) => select(x.gt(1).and(x.lt(5)), x, 0), 3],
    [(x) => select(x.gt(1), x, x), 3],
    [(x) => x.gt(1).cast(u64).cast(u32), 1],
    [(x) => x.cast(f64).div(2).add(4).rem(3).cast(u32), 2],
    [(x) => x.cast(i64).neg().div(2).abs().cast(u32), 1],
  ])("every comparison in %s counts as used", async (callback, expected) => {
    expect(await runCallback(device, 3, callback)).toBe(expected);
  });
});

describe("types", () => {
  test.each([
    [(x) => x.add(x.cast(i32)), /add\(\) is i32, but must be u32.*\.cast\(u32\)/],
    [(x) => x.shl(x.cast(u8)), /count of shl\(\) is u8/],
    [(x) => x.add("1"), /add\(\) is "1"/],
    [(x) => x.sqrt(), /u32 has no sqrt\(\)/],
    [(x) => x.cast(f64).xor(1), /f64 has no xor\(\)/],
    [(x) => x.cast(bool).add(true), /bool has no add\(\)/],
    [(x) => x.bitcast(u64), /differ in size/],
    [(x) => x.cast("f32"), /pass a scalar dtype/],
    [(x, k) => k.if(x, () => {}), /condition is u32, but must be a comparison/],
    [(x) => select(x.gt(0), 1, 2), /neither 1 nor 2 has a dtype/],
  ])("%s is a dtype error", (body, message) => expect(tracing(body)).toThrow(failure("dtype", message)));

  test.each([
    [u8, 256],
    [u32, -1],
    [u32, 1.5],
    [i32, 2 ** 31],
    [u64, 2 ** 53],
    [i64, 2n ** 63n],
    [f16, 1e5],
    [f32, 1e39],
  ])("$0.name cannot hold $1", (dtype, number) => {
    expect(tracing((x) => x.cast(dtype).add(number))).toThrow(failure("argument", new RegExp(dtype.name)));
    expect(tracing(() => constant(dtype, number))).toThrow(failure("argument", /The constant/));
  });

  test.each(["exp", "log"])("%s of an f64 is unsupported without float64", (name) => {
    expect(tracing((x) => x.cast(f64)[name]())).toThrow(failure("unsupported", /float64.*Cast to f32/));
  });
});

describe("workgroup memory", () => {
  const fill = (k, length) => k.shared("tile", length).store(0, 1);

  test("more than the device has is a limit error", () => {
    expect(tracing((_, k) => [fill(k, 200), fill(k, 57)])).toThrow(
      failure("limit", /needs 1028 bytes of workgroup memory.*allows 1024/),
    );
  });

  test("phases share it", () => {
    expect(tracing((_, k) => [k.phase(() => fill(k, 256)), k.phase(() => fill(k, 256))])).not.toThrow();
  });
});
