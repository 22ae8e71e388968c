import { mat4 } from "wgpu-matrix";

const NEAR = 0.05;

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** A camera that circles the origin and follows the pointer. Gives the matrix from world to clip space at a time. */
export function orbitCamera(canvas: HTMLCanvasElement): (milliseconds: number) => Float32Array {
  const drift = matchMedia("(prefers-reduced-motion)").matches ? 0 : 1 / 7000;
  let [yaw, pitch, distance] = [0, 0.25, 5.1];
  canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
    if (buttons === 0) return;
    yaw += movementX / 200;
    pitch = clamp(pitch + movementY / 200, -1.5, 1.5);
  });
  const zoom = ({ deltaY }: WheelEvent): void => {
    distance = clamp(distance * Math.exp(deltaY / 1000), 0.5, 12);
  };
  canvas.addEventListener("wheel", zoom, { passive: true });

  return (milliseconds) => {
    const matrix = mat4.perspective(Math.PI / 4, canvas.width / canvas.height, NEAR, 100);
    mat4.translate(matrix, [0, 0, -distance], matrix);
    mat4.rotateX(matrix, pitch, matrix);
    return mat4.rotateY(matrix, yaw + drift * milliseconds, matrix);
  };
}
