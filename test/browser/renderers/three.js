import { World } from "tautly/3d";
import * as adapter from "tautly/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { HEIGHT, picture, WIDTH } from "./picture.js";

/** A point (x, y, 0) is drawn at the pixel (x, -y). */
export function start() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  document.body.append(renderer.domElement);
  const camera = new THREE.OrthographicCamera(-WIDTH / 2, WIDTH / 2, HEIGHT / 2, -HEIGHT / 2, 1, 1000);
  camera.position.set(WIDTH / 2, -HEIGHT / 2, 500);
  const orbit = new OrbitControls(camera, renderer.domElement);
  orbit.target.set(WIDTH / 2, -HEIGHT / 2, 0);
  orbit.update();
  const scene = new THREE.Scene();
  const map = new THREE.CanvasTexture(picture(), undefined, THREE.RepeatWrapping);
  const textured = new THREE.MeshBasicMaterial({ map, side: THREE.DoubleSide });
  return { ...adapter, World, THREE, renderer, camera, scene, textured, render: () => renderer.render(scene, camera) };
}
