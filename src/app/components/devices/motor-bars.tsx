import type { JSX } from 'preact';
import { formatFixed } from '../../../drawing/canvas.ts';
import type { Parts } from '../../shell/page.ts';
import { useTicker } from '../hooks.ts';

/** What each motor is being given now. */
export function MotorBars({ run }: Parts<'run'>): JSX.Element {
  useTicker(50);
  const { opened, history } = run;
  const columns = opened?.columns.filter(({ role }) => role === 'device') ?? [];
  return (
    <dl class="motors">
      {columns.map(({ name, label, unit, control = '' }) => {
        const value = history?.values[name] ?? 0;
        const isForce = unit !== '';
        // A channel with no limit gets a bar of 10 N.
        const full = isForce ? (opened?.servedBy[control]?.maxForce ?? 10) : 1;
        const share = Math.min(Math.max(value / full, -1), 1);
        const [left, width] = isForce
          ? [0.5 + Math.min(share, 0) / 2, Math.abs(share) / 2]
          : [0, share];
        return (
          <div key={name}>
            <dt>{label.replace(' at the device', '')}</dt>
            <dd class={isForce ? 'bar signed' : 'bar'} aria-hidden="true">
              <i
                class={Math.abs(share) > 0.99 && isForce ? 'full' : undefined}
                style={{ left: `${100 * left}%`, width: `${100 * width}%` }}
              />
            </dd>
            <dd data-column={name}>
              {isForce ? `${formatFixed(value, 2)} ${unit}` : `${Math.round(100 * value)} %`}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
