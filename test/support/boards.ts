/** Boards for tests. Nothing here needs Node, so a page can bundle it. */
import { FEEL } from '../../src/core/feel.ts';
import { VirtualPort } from '../../src/devices/hapkit/emulator/virtual-port.ts';
import { Board } from '../../src/devices/hapkit/driver/board.ts';
import { TwinChip } from './twin/twin-chip.ts';

/**
 * Like `emulatedPort`, with a lighter twin in place of the firmware. With `realTime` it keeps up
 * with the wall clock. `protocolVersion` makes it an older or a newer board.
 */
export function twinPort({ protocolVersion = undefined, ...options } = {}) {
  return new VirtualPort((wiring) => new TwinChip(wiring, protocolVersion), options);
}

/** A connected board whose zeros are set. */
export async function readyBoard(port) {
  const board = await Board.open(port);
  await port.setTrueZero(board);
  return board;
}

/** Runs the host's ticks in virtual time. `each` comes between `read` and `write`. */
export function runTicks(board, port, ticks, each = undefined) {
  for (let tick = 0; tick < ticks; tick++) {
    board.read();
    each?.(tick);
    board.write();
    port.advance(1);
  }
}

/** Fills a command as an armed safety stage would, with no ramp and none of its limits. */
export function command(channel, terms = {}) {
  channel.command.fill(0);
  const all = { gain: 1, maxForce: channel.spec.maxForce, ...terms };
  for (const [name, value] of Object.entries(all)) channel.command.set([value].flat(), FEEL[name]);
}

/**
 * Runs ticks while the rail moves steadily, and returns each reading's true age, ms. That is how
 * long ago the rail was where the reading says, so it owes nothing to the driver's own clock.
 */
export function trueAgesMs(board, port, ticks, each = undefined) {
  const { kit } = port;
  const ages = [];
  const countsAtMs = [];
  const offset = board.status.encoder - kit.encoderCounts();
  Object.assign(kit.goal, { rail: 0.14, speed: 0.04 });
  runTicks(board, port, 300 + ticks, (tick) => {
    countsAtMs.push(kit.encoderCounts() + offset);
    if (tick < 300) return;
    ages.push(tick - countsAtMs.findLastIndex((counts) => counts <= board.status.encoder));
    each?.(tick - 300);
  });
  return ages;
}

/** Calls `listener` with each new duty of the motor, however briefly it lasts. */
export function watchDrive(kit, listener) {
  let { drive } = kit;
  Object.defineProperty(kit, 'drive', {
    get: () => drive,
    set(value) {
      if (value !== drive) listener(value);
      drive = value;
    },
  });
}
