import * as THREE from 'three';
import { BAND, FINISHES, type Balls } from './balls.ts';
import type { SpheresFrame } from './frame.ts';

/** The triangles that a frame spends on balls, if they can do with so few. */
const TRIANGLES = 600_000;

/** The band is darker, and a rim of light lifts each ball from those behind. */
const SHADING = `
  float edge = fwidth(band);
  outgoingLight *= mix(0.62, 1.0, smoothstep(${BAND} - edge, ${BAND} + edge, abs(band)));
  vec3 toEye = normalize(vViewPosition);
  float sky = (vec4(reflect(-toEye, normal), 0.0) * viewMatrix).y;
  float glow = 0.1 + 1.1 * smoothstep(-0.05, 0.15, sky) * (1.0 - 0.6 * sky);
  outgoingLight = mix(outgoingLight, (outgoingLight + diffuseColor.rgb) * 0.6 * glow, mirror);
  float rim = pow(1.0 - max(dot(normal, toEye), 0.0), 3.0);
  outgoingLight += rim * vec3(0.07, 0.11, 0.2);
  #include <opaque_fragment>
`;

/** All the spheres, as one instanced mesh. */
export class BallMesh {
  readonly group = new THREE.Group();

  private readonly material = new THREE.MeshPhongMaterial();
  private readonly mirror = { value: 0 };
  private mesh: THREE.InstancedMesh | undefined;

  constructor() {
    this.material.onBeforeCompile = (shader) => {
      shader.uniforms.mirror = this.mirror;
      shader.vertexShader = `varying float band;\n${shader.vertexShader}`.replace(
        '#include <begin_vertex>',
        '#include <begin_vertex>\nband = position.y;',
      );
      const declarations = 'varying float band;\nuniform float mirror;\n';
      shader.fragmentShader =
        declarations + shader.fragmentShader.replace('#include <opaque_fragment>', SHADING);
    };
  }

  follow(balls: Balls, { params }: SpheresFrame): void {
    const { places, radii, turns, colours } = balls;
    const mesh = this.mesh?.instanceColor?.array === colours ? this.mesh : this.rebuild(balls);
    const { shininess, specular, mirror } = FINISHES[params.material];
    this.material.shininess = shininess;
    this.material.specular.setScalar(specular);
    this.mirror.value = mirror;
    const [place, size, matrix] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Matrix4()];
    turns.forEach((turn, sphere) => {
      matrix.compose(place.fromArray(places, 3 * sphere), turn, size.setScalar(radii[sphere]));
      mesh.setMatrixAt(sphere, matrix);
    });
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  private rebuild({ count, colours }: Balls): THREE.InstancedMesh {
    this.mesh?.geometry.dispose();
    this.mesh?.dispose();
    // A globe of n rows and 1.5·n columns has about 3·n² triangles.
    const rows = THREE.MathUtils.clamp(Math.round(Math.sqrt(TRIANGLES / 3 / count)), 4, 24);
    const geometry = new THREE.SphereGeometry(1, Math.round(1.5 * rows), rows);
    const mesh = new THREE.InstancedMesh(geometry, this.material, count);
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    mesh.instanceColor = new THREE.InstancedBufferAttribute(colours, 3);
    mesh.castShadow = true;
    // The facets of a coarse ball would shade each other.
    mesh.receiveShadow = rows > 6;
    mesh.frustumCulled = false;
    this.group.clear().add(mesh);
    return (this.mesh = mesh);
  }
}
