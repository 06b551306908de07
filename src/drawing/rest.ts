/** Lets a view rest while it has nothing new to show. */
import type { Column } from '../core/columns.ts';
import { isMotion, spanOf } from '../core/controls.ts';
import type { View, ViewContext, ViewFrame } from '../core/view.ts';
import { holdEarlyPresses } from './early-presses.ts';

/** After the last change, a camera has this long to glide and a trace to fade, s. */
const SETTLING_S = { paused: 2, running: 6 };

/** A view at rest is still drawn at this interval, s, so that it shows an image that loads late. */
const RESTING_S = 0.5;

/** In a pause a sensor still flickers, by less than this share of its control's travel. */
const SENSOR_NOISE = 0.004;

const INPUT_EVENTS = ['pointerdown', 'pointermove', 'pointerup', 'wheel', 'input', 'click'];

/** For plain data. It stops at the first difference, so a moving scene pays almost nothing. */
function isEqual(one: unknown, other: unknown): boolean {
  if (Object.is(one, other)) return true;
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false;
  const [first, second] = [one, other] as Record<string, unknown>[];
  const keys = Object.keys(first);
  if (keys.length !== Object.keys(second).length) return false;
  return keys.every((key) => isEqual(first[key], second[key]));
}

/** `onlyPaused` is for a view that may move by itself, without saying so, while its scene runs. */
export function withRest(
  view: View,
  {
    container,
    controls,
    columns,
    signal,
  }: Pick<ViewContext, 'container' | 'controls' | 'columns' | 'signal'>,
  { onlyPaused = false } = {},
): View {
  /** The frame in which the last change came. */
  let changed: { rest: unknown; values: ViewFrame['values'] } | undefined;
  let status: ReturnType<View['draw']>;
  let [stillS, undrawnS] = [0, 0];
  const wake = (): void => void (stillS = 0);
  const listening = { signal, capture: true, passive: true };
  for (const type of INPUT_EVENTS) container.addEventListener(type, wake, listening);
  container.ownerDocument.addEventListener('keydown', wake, listening);
  const releasePresses = holdEarlyPresses(container, signal);
  return {
    draw(frame: ViewFrame) {
      const { elapsed, paused, altered, values } = frame;
      const size = [container.clientWidth, container.clientHeight];
      const rest = { ...frame, elapsed: 0, recent: 0, values: 0, altered: { ...altered }, size };
      const hasMoved = ({ name, control }: Column): boolean => {
        const spec = paused && control !== undefined ? controls[control] : undefined;
        const noise = spec && isMotion(spec) ? SENSOR_NOISE * spanOf(spec) : 0;
        return Math.abs(values[name] - (changed?.values[name] ?? Infinity)) > noise;
      };
      const mayRest = (paused || !onlyPaused) && !status?.busy;
      if (mayRest && !columns.some(hasMoved) && isEqual(rest, changed?.rest)) {
        stillS += elapsed;
      } else [stillS, changed] = [0, { rest, values }];
      undrawnS += elapsed;
      const isResting = stillS > SETTLING_S[paused ? 'paused' : 'running'];
      if (isResting && undrawnS < RESTING_S) return status;
      undrawnS = 0;
      status = view.draw(frame);
      releasePresses();
      return status;
    },
  };
}
