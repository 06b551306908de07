/** The order of the measurements, on a simulated rig and on a real one. */
import { isMotion } from '../../core/controls.ts';
import { InputError } from '../../core/errors.ts';
import type { Scene } from '../../core/scene.ts';
import type { DeviceManager } from '../../devices/manager/device-manager.ts';
import { SetupError } from '../../devices/setup/setup-error.ts';
import type { Guide } from '../../devices/setup/guide.ts';
import type { Hand } from '../../engine/rig/rig.ts';
import { followAutopilot, runTrial, type Bench } from './bench.ts';
import { clippingOf, describeCorner, tryCorners } from './corners.ts';
import { measureDelays } from './delays.ts';
import { measureSimulatedHandle, toHandle } from './handles.ts';
import { findLimit, HALVINGS, LINK_DELAY, type Load } from './limits.ts';
import { findMotion } from './motion.ts';
import type { Plots } from './page.ts';
import { measureRepeatability } from './repeatability.ts';
import type { Handle, Report } from './report.ts';

type Part = 'repeatability' | 'load' | 'linkDelay' | 'delays' | 'corners' | 'clipping' | 'handles';

export interface Measurements {
  readonly figures: Pick<Report, Part | 'leftOut'>;
  readonly plots: Plots;
}

export interface Course {
  readonly ticks: number;
  readonly repeats: number;
  readonly load: Load;
  readonly input?: Hand;
}

/** The controls that a scene pushes on. It throws if there are none. */
export function pushedControls({ controls }: Scene): string[] {
  const pushed = Object.entries(controls).filter(([, spec]) => isMotion(spec) && !spec.inputOnly);
  if (pushed.length === 0)
    throw new InputError('this scene has no control with a force to qualify');
  return pushed.map(([name]) => name);
}

/** How many trials `measureSimulated` runs at most. The delays and the corners take three each. */
export function mostTrials({ repeats, load }: Course): number {
  return 1 + repeats + load.values.length + LINK_DELAY.values.length + 2 * HALVINGS + 6;
}

export async function measureSimulated(
  bench: Bench,
  course: Course,
  say: (text: string) => void,
): Promise<Measurements> {
  say('Repeating a motion…');
  const motion = await findMotion(bench, course.ticks, course.input);
  const repeatability = await measureRepeatability(bench, motion, course.repeats);
  say(`Raising ${course.load.name}…`);
  const load = await findLimit(bench, motion, course.load);
  const leftOut: string[] = [];
  const hasLink = await followsLinkDelay(bench);
  if (hasLink) say("Raising the link's delay…");
  else leftOut.push("The link's limit: this device's delay cannot be set.");
  const linkDelay = hasLink ? await findLimit(bench, motion, LINK_DELAY) : undefined;
  say('Timing the force, and trying the corner cases…');
  const delays = await measureDelays(bench, false);
  const corners = await tryCorners(bench, motion);
  say('Measuring friction and zero…');
  const handles = await eachHandle(bench, leftOut, (name) => measureSimulatedHandle(bench, name));
  return {
    figures: {
      repeatability: repeatability.figures,
      load: load.figures,
      linkDelay: linkDelay?.figures ?? null,
      delays: delays.figures,
      corners: corners.map(({ figures }) => figures),
      clipping: clippingOf(motion.trace),
      handles,
      leftOut,
    },
    plots: {
      repeatability: repeatability.plots,
      load: load.plots,
      linkDelay: linkDelay?.plots,
      delays: delays.plots,
      corners: corners.flatMap(({ plots }) => plots),
    },
  };
}

/** A person shows each board its stops and lets go. The rest needs no hand. */
export async function measureReal(
  bench: Bench,
  ticks: number,
  manager: DeviceManager,
  guide: Guide,
): Promise<Measurements> {
  const leftOut = [
    'Repeatability, the limits of load and link, end stops, fast reversals and the delays from ' +
      'the hand: each needs a hand that makes an exact motion.',
  ];
  const bindings = manager.plan(bench.scene.controls)?.bindings;
  const handles = await eachHandle(bench, leftOut, async (control) => {
    const [channel] = bindings?.[control] ?? [];
    for (const connection of manager.connections) {
      const { device, driver } = connection;
      const measure = driver.measureHandle?.bind(driver);
      if (!measure || !device?.channels.includes(channel)) continue;
      guide.say(`Measuring ${connection.name}.`);
      return toHandle(control, await connection.occupy(() => measure(device, guide)));
    }
    throw new SetupError('no-board', "Its device's driver cannot measure them.");
  });
  await guide.ask({
    id: 'let-go',
    text: 'Centre each handle, let go and keep clear. The scene will play with its force on.',
  });
  const delays = await measureDelays(bench, true);
  guide.signal.throwIfAborted();
  const trace = await runTrial(bench, { ticks, move: followAutopilot });
  const corner = describeCorner('Letting go', trace);
  return {
    figures: {
      repeatability: null,
      load: null,
      linkDelay: null,
      delays: delays.figures,
      corners: [corner.figures],
      clipping: clippingOf(trace),
      handles,
      leftOut,
    },
    plots: { delays: delays.plots, corners: corner.plots },
  };
}

async function eachHandle(
  { scene }: Bench,
  leftOut: string[],
  measure: (control: string) => Promise<Handle>,
): Promise<Handle[]> {
  const handles: Handle[] = [];
  for (const control of pushedControls(scene)) {
    try {
      handles.push(await measure(control));
    } catch (thrown) {
      if (!(thrown instanceof SetupError) || thrown.id === 'cancelled') throw thrown;
      leftOut.push(`Friction and zero of ${control}: ${thrown.message}`);
    }
  }
  return handles;
}

async function followsLinkDelay(bench: Bench): Promise<boolean> {
  const linkDelay = Math.max(...LINK_DELAY.values);
  const { devices } = await bench.openPlan({ ...bench.settings, linkDelay }, bench.seed);
  for (const device of devices) await device.close?.();
  return devices.some(({ channels }) => channels.some(({ spec }) => spec.delay > linkDelay / 2));
}
