// Drag the crate, the flag or the jelly. Drag anywhere else to look around.
import { World } from "tautly/3d";
import { BodyMesh, colliderFromObject, GrabControls, RopeMesh, rigidFromObject, softBodyFromMesh } from "tautly/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

// An ordinary three.js scene.
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setPixelRatio(devicePixelRatio);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45);
camera.position.set(0, 2, 6);
const orbit = new OrbitControls(camera, renderer.domElement);
orbit.target.y = 1.4;
orbit.update();
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(1, 3, 4);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight("white", 1));
scene.background = new THREE.Color("#1b2230");

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

function addMesh(geometry: THREE.BufferGeometry, color: string, x: number, y: number): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  scene.add(mesh.translateX(x).translateY(y));
  return mesh;
}

function checked(color: string, across: number, down: number): THREE.Material {
  const map = new THREE.DataTexture(new Uint8Array(Uint32Array.of(-1, 0xff909090, 0xff909090, -1).buffer), 2, 2);
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.set(across, down);
  map.needsUpdate = true;
  return new THREE.MeshLambertMaterial({ color, map, side: THREE.DoubleSide });
}

const floor = addMesh(new THREE.BoxGeometry(7, 0.2, 4), "#555", 0, -0.1);
const box = addMesh(new THREE.BoxGeometry(0.6, 0.6, 0.6), "#2563eb", -1.5, 1);
const ring = addMesh(new THREE.TorusGeometry(0.35, 0.16, 8, 16), "#22c55e", 0, 1.2);

// The physics.
const world = new World({ wind: { x: 7, y: 0, z: 1 } });
colliderFromObject(world, floor, { shape: "box" });
softBodyFromMesh(world, ring);
const crate = rigidFromObject(world, box, { shape: "box", mass: 10 });

const rope = world.addRope({ from: { x: -1.5, y: 3.2, z: 0 }, to: { x: -1.5, y: 1.3, z: 0 }, radius: 0.035, drag: 0 });
rope.first.pin();
world.addLink(rope.last, crate.body.pointAt(rope.last.position));
scene.add(new RopeMesh(rope, checked("#facc15", 12, 2)));

const flag = world.addCloth({
  origin: { x: 0.7, y: 3, z: 0 },
  across: { x: 1.8, y: 0, z: 0 },
  down: { x: 0, y: -1.2, z: 0 },
});
for (let row = 0; row < flag.rows; row++) flag.at(0, row).pin();
scene.add(new BodyMesh(flag, checked("#ef4444", 3, 2)));

new GrabControls(world, camera, renderer.domElement);

let before: number | undefined;
renderer.setAnimationLoop((now) => {
  world.advance((now - (before ?? now)) / 1000);
  before = now;
  crate.update();
  renderer.render(scene, camera);
});
