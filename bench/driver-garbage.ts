/** The garbage of a whole tick on a real driver, while its mock works between the ticks. */
import { getHeapSpaceStatistics } from 'node:v8';
import { TICK_S } from '../src/core/time.ts';
import { DeviceManager } from '../src/devices/manager/device-manager.ts';
import { openSimulation, type Simulation } from '../src/runtime/simulation.ts';
import { loadScene } from '../src/scenes/index.ts';
import type { DriverCase, Played } from './driver-mocks.ts';

const WARM_UP_TICKS = 12_000;
const COUNTED_TICKS = 6000;
const CLOSING_MS = 200;

/** The hand goes to and fro by this much, m, at this rate, rad/s. */
const SWEEP = { reach: 0.02, rate: Math.PI };

/** Of the young generation, where objects begin. The old one's size moves with the collector's threads. */
function heapBytes(): number {
  const young = getHeapSpaceStatistics().filter(({ space_name }) => space_name.startsWith('new_'));
  return young.reduce((sum, { space_used_size }) => sum + space_used_size, 0);
}

/** Asking for the heap's size allocates too, so that is taken off. A collection gives NaN. */
function bytesOfTick(simulation: Simulation): number {
  const first = heapBytes();
  const before = heapBytes();
  simulation.step();
  const bytes = heapBytes() - before - (before - first);
  return before < first || bytes < 0 ? NaN : bytes;
}

async function connect(manager: DeviceManager, mocks: readonly Played[]): Promise<void> {
  await manager.scan();
  for (const [index, connection] of manager.connections.entries()) {
    if (!connection.device) throw new Error(connection.problem?.text);
    await mocks[index].setUp?.(connection);
  }
  manager.poll();
}

/** The mean of the ticks in which the force was on, bytes. */
export async function driverGarbage(driver: DriverCase): Promise<number> {
  const mocks = await driver.open();
  const manager = new DeviceManager(() => Promise.resolve(mocks.map(({ source }) => source)));
  try {
    await connect(manager, mocks);
    const scene = typeof driver.scene === 'string' ? await loadScene(driver.scene) : driver.scene;
    const plan = manager.plan(scene.controls);
    if (!plan) throw new Error(`${driver.label} serves no control of its scene`);
    return await play(await openSimulation({ scene, device: () => plan }), mocks);
  } finally {
    // Closing may wait for the device, so its time goes on meanwhile.
    const closed = manager.close();
    for (let ms = 0; ms < CLOSING_MS; ms++) for (const mock of mocks) await mock.advance();
    await closed;
    for (const mock of mocks) await mock.close?.();
  }
}

async function play(simulation: Simulation, mocks: readonly Played[]): Promise<number> {
  let total = 0;
  let counted = 0;
  for (let tick = 0; counted < COUNTED_TICKS; tick++) {
    if (tick > WARM_UP_TICKS + 2 * COUNTED_TICKS) throw new Error(simulation.engine.fault);
    // In real time, a busy computer can make a reading stale.
    simulation.arm();
    for (const { held } of mocks) held?.hold();
    const bytes = bytesOfTick(simulation);
    for (const mock of mocks) {
      mock.held?.release();
      mock.moveHand(SWEEP.reach * SWEEP.rate * Math.cos(SWEEP.rate * tick * TICK_S));
      await mock.advance();
    }
    if (tick < WARM_UP_TICKS || !simulation.armed || Number.isNaN(bytes)) continue;
    total += bytes;
    counted++;
  }
  return total / counted;
}
