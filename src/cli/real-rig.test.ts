import { expect, test } from 'vitest';
import { NONE, paddle, sketchPort } from '../../test/support/library/sketch-port.ts';
import { linearAxis, point, rotaryAxis } from '../core/controls.ts';
import { DeviceManager } from '../devices/manager/device-manager.ts';
import { connectRealDevices, toMiddle } from './real-rig.ts';

function managerOf(sketch, onTestFinished) {
  const port = sketchPort({ sketch });
  const manager = new DeviceManager(async () => [{ id: 1, name: port.name, port }]);
  onTestFinished(() => manager.close());
  return manager;
}

function freeKnob(library) {
  const knob = library.Axis('dial', 0, NONE);
  library.endless(knob, 4096, 0.02);
  return [knob];
}

test.for([
  [
    "needs 2 dimensions, and the device's handle has 1",
    point({ dimensions: 3, orPlane: true, travel: 0.1 }),
    paddle,
  ],
  ["the device's handle does not turn", rotaryAxis({ travel: 1 }), paddle],
  ["the device's dial has no motor", linearAxis({ travel: 0.1 }), freeKnob],
  ['the device has no handle', linearAxis({ travel: 0.1 }), (library) => [library.Button('a')]],
])('before any set-up, it says: %s', async ([why, tip, sketch], { onTestFinished }) => {
  const connecting = connectRealDevices(managerOf(sketch, onTestFinished), { tip });
  await expect(connecting).rejects.toThrow(
    RegExp(`^Paddle cannot move this scene's tip: .*${why}$`),
  );
});

test('an endless knob has no middle to go to', async ({ onTestFinished }) => {
  const manager = managerOf(freeKnob, onTestFinished);
  await manager.scan();
  expect(toMiddle(manager)).toBe('Take hold of each knob.');
});
