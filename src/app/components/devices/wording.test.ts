import { expect, it } from 'vitest';
import { describeFault, describeStandIn } from './wording.ts';

const kit = (state, more = {}) => ({ name: 'Kit', state, tasks: ['zero', 'calibrate'], ...more });
const missed = (state, more = {}) => [kit('ready'), kit(state, { missed: true, ...more })];

it.each([
  [[], false, /^It broke\. The force is off\. Arm to go on\.$/],
  [[], true, /Restart to go on\.$/],
  [[kit('ready'), kit('unzeroed')], false, /Arm to go on\.$/],
  [missed('lost'), true, /^It broke\. The force is off\. Plug it in again/],
  [missed('lost', { lacksWatchdog: true }), false, /^It broke\. Its motor may keep its last force/],
  [missed('unzeroed'), false, /^Kit is back, but it needs its zero\..* Press Set zero to go on\.$/],
  [missed('uncalibrated'), false, /Press Calibrate to go on\.$/],
  [missed('unzeroed', { tasks: [] }), false, /The force is off\.$/],
  [missed('busy'), false, /it is being set up\. The force is off\.$/],
])('names the next step after a fault (%#)', (connections, sceneFailed, text) => {
  expect(describeFault('It broke', sceneFailed, connections)).toMatch(text);
});

it.each([
  ['unzeroed', false, 'because it needs its zero'],
  ['ready', false, 'because it cannot play this scene'],
  ['uncalibrated', true, 'because it is not calibrated'],
])('says why a simulated device stands in for one that is %s', (state, resting, why) => {
  expect(describeStandIn({ connections: [kit(state)], resting })).toContain(why);
});

it("says nothing without a device, or of one that an exhibit's next turn will use", () => {
  expect(describeStandIn({ connections: [] })).toBeUndefined();
  const connections = [kit('ready'), kit('unzeroed')];
  expect(describeStandIn({ connections, resting: true })).toBeUndefined();
});
