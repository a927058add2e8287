/** Where things are in a picture: across, up, and toward the eye. */
export type Camera = (x: number, y: number, z: number) => [number, number, number];

export const flatCamera: Camera = (x, y) => [x, y, 0];

/** With no perspective, so that lengths can be compared across the picture. */
export function orbitCamera(yaw = 0.5, pitch = 0.3): Camera {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return (x, y, z) => {
    const near = x * sinYaw + z * cosYaw;
    return [x * cosYaw - z * sinYaw, y * cosPitch - near * sinPitch, y * sinPitch + near * cosPitch];
  };
}
