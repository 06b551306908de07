/** A mock G29 with a rim that its motor turns, and a hand on it, in virtual time. */
import { logitech } from '../../src/devices/logitech/index.ts';
import { openWheel } from '../../src/devices/logitech/open.ts';
import { RIM } from '../../src/devices/logitech/wheel.ts';
import { Mechanics } from '../../src/devices/plant/mechanics.ts';
import { VirtualClock } from './links.ts';
import { MockWheel } from './mock-wheel.ts';

/** Assumed: 0.02 kg·m², 0.05 N·m·s/rad and a little friction, at the rim, over 900°. */
const RIM_MODEL = { mass: 1.1, damping: 2.7, friction: 0.05, travel: 5 * Math.PI * RIM.radius };

/** It reports a change this often, and each way takes this long, ms. */
const REPORT_MS = 2;
const LAG_MS = 4;

export class TurningWheel {
  readonly device = new MockWheel('G29');
  readonly clock = new VirtualClock();
  readonly axis: Mechanics;
  readonly source = {
    id: 1,
    name: 'Wheel',
    opener: {
      driver: logitech,
      open: () => openWheel(this.device, { hid: this.device.hid, clock: this.clock }),
    },
  };

  private readonly levels = Array(LAG_MS).fill(0);
  private readonly turns = Array(LAG_MS).fill(0);
  private readonly unheard = [];
  private lastTurn: number | undefined;

  constructor(
    hand,
    private readonly reversed = false,
  ) {
    this.axis = new Mechanics(RIM_MODEL, hand, 0.001);
  }

  force() {
    return this.axis.force;
  }

  moveHand(speed: number) {
    this.axis.aimVelocity = speed;
    this.axis.aim += speed / 1000;
  }

  async advance(blocked = false) {
    const { axis, device, levels, turns, clock } = this;
    for (let turn = 0; turn < 6; turn++) await undefined;
    levels.push(device.level);
    axis.force = ((this.reversed ? -1 : 1) * levels.shift() * RIM.maxForce) / 127;
    axis.advance();
    clock.advance(1);
    turns.push((2 * axis.position) / RIM_MODEL.travel);
    const turn = turns.shift();
    if (clock.nowMs() % REPORT_MS === 0 && turn !== this.lastTurn) {
      this.unheard.push((this.lastTurn = turn));
    }
    // Reports are events, so after a stall a tick may come before them.
    if (!blocked) for (const each of this.unheard.splice(0)) device.move(each);
  }

  unplug() {
    this.device.unplug();
  }

  isFree() {
    return !this.device.opened;
  }
}
