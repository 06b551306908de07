/** An ordinary three.js world, in metres. It knows nothing of Tactum. */
import * as THREE from 'three';

export const BALL_RADIUS = 0.004;
export const CRATE_SIZE = 0.014;
export const WALL_X = -0.02;

const scene = new THREE.Scene();
scene.background = new THREE.Color('#101726');
const sun = new THREE.DirectionalLight('white', 2);
sun.position.set(1, 3, 2);
scene.add(sun, new THREE.AmbientLight('white', 0.8));

function add(shape: THREE.BufferGeometry, color: string, x: number, y: number): THREE.Mesh {
  const mesh = new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(x, y, 0);
  scene.add(mesh);
  return mesh;
}

add(new THREE.BoxGeometry(0.07, 0.002, 0.026), '#33415e', 0.011, -0.001);
add(new THREE.BoxGeometry(0.004, 0.018, 0.026), '#7f8fb0', WALL_X - 0.002, 0.009);
export const ball = add(new THREE.SphereGeometry(BALL_RADIUS), '#5fe0b0', 0, BALL_RADIUS);
const cube = new THREE.BoxGeometry(CRATE_SIZE, CRATE_SIZE, CRATE_SIZE);
export const crate = add(cube, '#ffb547', 0.015, CRATE_SIZE / 2);

// The force needs 20 frames a second. Without a GPU, antialiasing would cost a third of the frames.
const renderer = new THREE.WebGLRenderer();
const camera = new THREE.PerspectiveCamera(35, 1, 0.01, 1);
document.body.append(renderer.domElement);

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.position.set(0.012, 0.04, 0.1).multiplyScalar(Math.max(1, 1.35 / camera.aspect));
  camera.lookAt(0.011, 0.008, 0);
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

/** Calls `step` with the frame's length, s, before each picture. */
export function animate(step: (dt: number) => void): void {
  const timer = new THREE.Timer();
  renderer.setAnimationLoop((time) => {
    step(THREE.MathUtils.clamp(timer.update(time).getDelta(), 0, 0.04));
    renderer.render(scene, camera);
  });
}
