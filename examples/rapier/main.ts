import RAPIER from "@dimforge/rapier3d-compat";
import { World } from "tautly/3d";
import { RapierCoupling } from "tautly/rapier";
import { BodyMesh, GrabControls, RopeMesh } from "tautly/three";
import * as THREE from "three";

// An ordinary game in Rapier and three.js.
await RAPIER.init();
const host = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas") ?? undefined, alpha: true });
renderer.setSize(800 * devicePixelRatio, 500 * devicePixelRatio, false);
const camera = new THREE.PerspectiveCamera(45, 800 / 500);
camera.position.set(0, 2.1, 6.5);
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(1, 3, 4);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight("white", 1));
const paint = (color: string) => new THREE.MeshLambertMaterial({ color, side: THREE.DoubleSide });
const meshes = new Map<RAPIER.RigidBody, THREE.Mesh>();

function addCube(x: number, y: number, side: number, mass: number, color: string): RAPIER.RigidBody {
  const kind = mass > 0 ? RAPIER.RigidBodyDesc.dynamic() : RAPIER.RigidBodyDesc.fixed();
  const body = host.createRigidBody(kind.setTranslation(x, y, 0));
  host.createCollider(RAPIER.ColliderDesc.cuboid(side / 2, side / 2, side / 2).setMass(mass), body);
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(side, side, side), paint(color));
  meshes.set(body, mesh);
  scene.add(mesh);
  return body;
}

addCube(0, -4, 8, 0, "#475569");
for (let level = 0; level < 4; level++) addCube(0.2, 0.25 + 0.5 * level, 0.5, 5, "#22c55e");
addCube(2.5, 0.4, 0.8, 0, "#2563eb");
const weight = addCube(-3.2, 2.4, 0.6, 100, "#f97316");

// A rope that is tied to one box's corner, and a cloth that falls on another.
const world = new World();
// A mirrored shape feels nothing back, so the light boxes are left out: they would shove the loaded rope aside.
const coupling = new RapierCoupling(world, host, { mirror: (body) => body?.isFixed() === true });
const rope = world.addRope({ from: { x: -0.7, y: 4.2, z: 0 }, to: { x: -2.9, y: 2.7, z: 0.3 }, radius: 0.03 });
rope.first.pin();
coupling.tie(rope.last, weight);
const cloth = world.addCloth({
  origin: { x: 1.8, y: 1.5, z: -0.7 },
  across: { x: 1.4, y: 0, z: 0 },
  down: { x: 0, y: 0, z: 1.4 },
});
scene.add(new RopeMesh(rope, paint("#facc15")), new BodyMesh(cloth, paint("#ef4444")));
new GrabControls(world, camera, renderer.domElement);

let before: number | undefined;
let owed = 0;
renderer.setAnimationLoop((now) => {
  owed = Math.min(owed + (now - (before ?? now)) / 1000, 0.1);
  before = now;
  for (; owed > 0; owed -= 1 / 60) coupling.step();
  for (const [body, mesh] of meshes) {
    mesh.position.copy(body.translation());
    mesh.quaternion.copy(body.rotation());
  }
  renderer.render(scene, camera);
});
