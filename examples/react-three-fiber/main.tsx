// Drag the curtain or the rope.
import { Canvas, useFrame, useThree } from "@react-three/fiber";
import { StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { World } from "tautly/3d";
import { BodyMesh, GrabControls, RopeMesh } from "tautly/three";
import { DoubleSide } from "three";

// A body is made in an effect and removed in its clean-up, because React may render and mount more than once.
function Rope({ world, x }: { world: World; x: number }) {
  const [mesh, setMesh] = useState<RopeMesh>();
  useEffect(() => {
    const rope = world.addRope({ from: { x, y: 1, z: 0 }, to: { x: x - 1, y: -0.7, z: 0 }, radius: 0.04 });
    rope.first.pin();
    const made = new RopeMesh(rope);
    setMesh(made);
    return () => {
      rope.remove();
      made.dispose();
    };
  }, [world, x]);
  return (
    mesh && (
      <primitive object={mesh}>
        <meshLambertMaterial color="#facc15" />
      </primitive>
    )
  );
}

function Curtain({ world }: { world: World }) {
  const [mesh, setMesh] = useState<BodyMesh>();
  useEffect(() => {
    const cloth = world.addCloth({
      origin: { x: 0, y: 1, z: 0 },
      across: { x: 2, y: 0, z: 0 },
      down: { x: 0, y: -2, z: -0.5 },
    });
    for (let column = 0; column < cloth.columns; column++) cloth.at(column, 0).pin();
    const made = new BodyMesh(cloth);
    setMesh(made);
    return () => {
      cloth.remove();
      made.dispose();
    };
  }, [world]);
  return (
    mesh && (
      <primitive object={mesh}>
        <meshLambertMaterial color="#ef4444" side={DoubleSide} />
      </primitive>
    )
  );
}

function Physics() {
  const [world] = useState(() => new World());
  const { camera, gl } = useThree();
  useFrame((_, seconds) => world.advance(seconds));
  useEffect(() => {
    const controls = new GrabControls(world, camera, gl.domElement);
    return () => controls.dispose();
  }, [world, camera, gl]);
  return (
    <>
      <Rope world={world} x={-1.2} />
      <Curtain world={world} />
    </>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Canvas flat camera={{ position: [0, 0, 5], fov: 45 }}>
      <color attach="background" args={["#1b2230"]} />
      <ambientLight />
      <directionalLight position={[1, 3, 4]} intensity={2} />
      <Physics />
    </Canvas>
  </StrictMode>,
);
