import { RIG_PARAMS } from '../../../core/rig.ts';
import type { Board } from '../driver/board.ts';
import { SERVO_PERIOD_S } from '../driver/protocol.ts';
import { SetupError } from '../../setup/setup-error.ts';
import { problem } from './errors.ts';
import type { Finding, Guide } from '../../setup/guide.ts';
import type { HandleFit } from './handle-fit.ts';
import { adviseOnLink, checkLink } from './link-check.ts';
import { Probe } from './probe.ts';
import { sendZero } from './test-push.ts';
import { rezero } from './rezero.ts';
import { roleOf } from './roles.ts';
import { SHAKE_S, Shaker } from './shaker.ts';
import { NOMINAL_FORCE } from './unmeasured.ts';
import { tryWalls } from './wall-tester.ts';

const LINK_CHECK_MS = 500;
const HANDS_OFF_MS = 300;

/**
 * Measures a kit's mass, damping, friction and delay, and stores the stiffest walls that it holds.
 * One finding has the rig that is its twin. A throw leaves the stored limits as they were.
 */
export async function identify(board: Board, guide: Guide): Promise<Finding[]> {
  if (!board.settings.calibrated) throw problem('not-calibrated');
  if (roleOf(board.settings) === 'vibration') {
    throw new SetupError('no-handle', 'This board has only vibration motors, and no handle.');
  }
  const zeroing = board.readiness === 'unzeroed' ? await rezero(board, guide) : [];
  const probe = new Probe(board, guide);
  const link = await checkLink(probe, LINK_CHECK_MS);
  const linkFindings = await adviseOnLink(probe, link.findings);
  await probe.ask({
    id: 'let-go',
    text:
      'Put the handle near its centre, and let go. The motor will rock it and tap it against ' +
      'virtual walls for about half a minute.',
  });
  const fit = await rockHandle(probe);
  const walls = board.hasOlderFirmware
    ? board.warnings.filter(({ id }) => id === 'older-firmware')
    : [await storeLimits(probe, fit)];
  const measured = {
    handleMass: fit.mass,
    handleDamping: fit.damping,
    handleFriction: fit.friction,
    linkDelay: link.delay,
  };
  const rig = Object.fromEntries(
    Object.entries(measured).map(([name, value]) => {
      const { min, max } = RIG_PARAMS[name as keyof typeof measured];
      return [name, Math.min(Math.max(Number(value.toPrecision(3)), min), max)];
    }),
  );
  const text =
    `The handle has a mass of ${fit.mass.toPrecision(3)} kg, a damping of ` +
    `${fit.damping.toPrecision(3)} N·s/m and a friction of ${fit.friction.toPrecision(3)} N.`;
  return [
    ...zeroing.filter(({ level }) => level !== 'good'),
    { id: 'identified', level: 'good', text, rig },
    ...(board.settings.forceMeasured ? [] : [NOMINAL_FORCE]),
    ...walls,
    ...linkFindings,
  ];
}

async function storeLimits(probe: Probe, fit: HandleFit): Promise<Finding> {
  const { board, guide } = probe;
  const stiffnessLimits = await tryWalls(probe, fit);
  guide.say('Storing the limits on the board…');
  guide.signal.throwIfAborted();
  await board.writeSettings({ stiffnessLimits });
  const list = stiffnessLimits.map((each) => `${each.stiffness} N/m with ${each.damping} N·s/m`);
  const text = `Scenes may now have walls of ${list.join(', ')}.`;
  if (stiffnessLimits.length > 1 && stiffnessLimits[0].stiffness > 0) {
    return { id: 'walls', level: 'good', text };
  }
  const remedy = 'Even a soft wall kept ringing. Tighten the drive cable, and identify it again.';
  return { id: 'walls-ring', level: 'warning', text: `${text} ${remedy}` };
}

/** Nobody holds the handle. It ends at zero force, however it ends. */
export async function rockHandle(probe: Probe): Promise<HandleFit> {
  const { board, guide } = probe;
  const { status } = board;
  await probe.rest(board.settings, HANDS_OFF_MS);
  const shaker = new Shaker(board.handle, board.settings.deadBand, board.deadBandSlope);
  let { tick } = status;
  let [boardTicks, shown] = [0, -1];
  try {
    await probe.run((elapsedMs) => {
      boardTicks += (status.tick - tick) & 0xffff;
      tick = status.tick;
      const left = Math.ceil(SHAKE_S - elapsedMs / 1000);
      if (left !== shown && left > 0) guide.say(`Hands off for ${left} s…`, 1 - left / SHAKE_S);
      shown = left;
      return shaker.step(elapsedMs / 1000, boardTicks * SERVO_PERIOD_S);
    });
  } finally {
    shaker.stop();
    await sendZero(probe);
  }
  return shaker.fit();
}
