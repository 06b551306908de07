import { expect, test } from 'vitest';
import { Random } from '../core/random.ts';
import { World } from './index.ts';
import { loadBox2D } from './load.ts';

const box2d = await loadBox2D();
const MATERIAL = { friction: 0.3, restitution: 0.2, drag: 0 };

function stateOf({ native }) {
  const [{ x, y }, velocity] = [native.GetPosition(), native.GetLinearVelocity()];
  const { s: sin, c: cos } = native.GetTransform().q;
  const turn = { angle: native.GetAngle(), sin, cos, spin: native.GetAngularVelocity() };
  return { x, y, vx: velocity.x, vy: velocity.y, ...turn };
}

function velocityAt(body, point) {
  return [body.vx - body.spin * (point.y - body.y), body.vy + body.spin * (point.x - body.x)];
}

/** The touching contacts through Box2D's own accessors, measured with the states before the step. */
function touchesOf(world, before) {
  const touches = [];
  const geometry = new box2d.b2WorldManifold();
  const [from, to] = [new box2d.b2Transform(), new box2d.b2Transform()];
  for (
    let at = world.space.native.GetContactList();
    box2d.getPointer(at) !== 0;
    at = at.GetNext()
  ) {
    if (!at.IsTouching()) continue;
    const pair = [at.GetFixtureA(), at.GetFixtureB()].map((fixture) => {
      return world.bodies.findIndex(({ native }) => native === fixture.GetBody());
    });
    [from, to].forEach((transform, side) => {
      const { x, y, angle } = before[pair[side]];
      [transform.p.x, transform.p.y] = [x, y];
      transform.q.Set(angle);
    });
    const manifold = at.GetManifold();
    const [radiusA, radiusB] = [at.GetFixtureA(), at.GetFixtureB()].map(
      (it) => it.GetShape().m_radius,
    );
    geometry.Initialize(manifold, from, radiusA, to, radiusB);
    const { x: nx, y: ny } = geometry.normal;
    let [approach, slip] = [0, 0];
    for (let index = 0; index < manifold.pointCount; index++) {
      const [a, b] = pair.map((body) => velocityAt(before[body], geometry.get_points(index)));
      const [vx, vy] = [b[0] - a[0], b[1] - a[1]];
      approach = Math.max(approach, -(vx * nx + vy * ny));
      const loaded = manifold.get_points(index).normalImpulse > 0;
      if (loaded) slip = Math.max(slip, Math.abs(vx * ny - vy * nx));
    }
    touches.push({ pair: pair.sort(), approach, slip });
  }
  for (const made of [geometry, from, to]) box2d.destroy(made);
  return touches;
}

test("what is read from Box2D's heap is what its API says, while boxes and discs tumble", () => {
  const world = new World({ lengthScale: 1 });
  const random = new Random(1);
  world.gravity = 9.8;
  const removed = world.box({ width: 1, height: 1 });
  const floor = world.box({ width: 5, height: 0.2, driven: true, ...MATERIAL });
  for (let index = 1; index <= 6; index++) {
    const place = { x: random.between(-0.4, 0.4), y: 0.9 * index, angle: random.between(-1, 1) };
    if (index % 4 < 2) world.box({ ...place, width: 0.6, height: 0.6, ...MATERIAL });
    else world.disc({ ...place, radius: 0.3, ...MATERIAL });
  }
  world.remove(removed);
  const indices = world.bodies.map(({ native }) => native.GetUserData().pointer);
  expect(indices).toEqual([0, 1, 2, 3, 4, 5, 6]);
  floor.setVelocity({ vx: 0.25, vy: -0.125, spin: 0.0625 });
  expect(stateOf(floor)).toMatchObject({ vx: 0.25, vy: -0.125, spin: 0.0625 });

  const most = { touches: 0, approach: 0, slip: 0 };
  for (let step = 0; step < 1800; step++) {
    const before = world.bodies.map(stateOf);
    world.step();
    if (step % 100 === 0) expect(world.bodies).toMatchObject(world.bodies.map(stateOf));
    const expected = touchesOf(world, before);
    expect(world.contactCount).toBe(expected.length);
    expected.forEach(({ pair, approach, slip }, index) => {
      const touch = world.contacts[index];
      expect([touch.a, touch.b].map((body) => world.bodies.indexOf(body)).sort()).toEqual(pair);
      expect(Math.abs(touch.approach - approach)).toBeLessThan(0.001);
      // The API's point is midway between the skins, up to 15 mm along the normal from ours.
      const spin = Math.abs(before[pair[0]].spin - before[pair[1]].spin);
      expect(Math.abs(touch.slip - slip)).toBeLessThan(0.001 + 0.015 * spin);
      most.approach = Math.max(most.approach, approach);
      most.slip = Math.max(most.slip, slip);
    });
    most.touches = Math.max(most.touches, expected.length);
  }
  expect(world.space.native.GetAllowSleeping()).toBe(false);
  world.dispose();
  expect(most.touches).toBeGreaterThan(4);
  expect(Math.min(most.approach, most.slip)).toBeGreaterThan(1);
});
