import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Dynamics } from '../../../core/device.ts';
import { HAPKIT } from '../../../devices/hapkit/simulation/hapkit-model.ts';
import * as zWidth from '../../../analysis/stability/z-width.ts';
import { logTicksOver, significant } from '../../../drawing/charts/axis.ts';
import { HeatMapLayout } from '../../../drawing/charts/heat-map.ts';
import { COLOURS } from '../../../drawing/canvas.ts';
import type { Spring } from '../../../engine/rig/motor-report.ts';
import { stableStiffness } from '../../../haptics/bounds.ts';

/** The plot's area within a drawing of 520 by 500. */
const BOX = { left: 62, top: 8, width: 450, height: 448 };
const CURVE_POINTS = 120;
const MARK_RADIUS = 7;

/** A slider that is being dragged starts no map until it has rested this long, ms. */
const REST_MS = 200;

const BOUNDS = [
  { label: 'Stable with no friction', of: stableStiffness, colour: COLOURS.series[0] },
  { label: '(b + B)/(T/2 + delay)', of: zWidth.ruleStiffness, colour: COLOURS.series[1] },
  { label: 'Passive', of: zWidth.passiveStiffness, colour: COLOURS.series[2] },
  {
    label: 'Sensor steps, 2c/Δ',
    of: (loop: Dynamics) => zWidth.quantisedStiffness(loop, HAPKIT.metresPerCount),
    colour: COLOURS.series[3],
  },
];

/** The columns so far. A new loop ends the worker that maps the old one. */
function useColumns(loop: Dynamics, key: string): { columns: boolean[][]; problem?: string } {
  const [state, setState] = useState({ key, columns: [] as boolean[][], problem: '' });
  useEffect(() => {
    let worker: Worker | undefined;
    const columns: boolean[][] = [];
    const timer = setTimeout(() => {
      worker = new Worker(new URL('./map-worker.ts', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }: MessageEvent<boolean[]>) => {
        columns.push(data);
        setState({ key, columns, problem: '' });
      };
      worker.onerror = ({ message }) => {
        setState({ key, columns, problem: `The map stopped: ${message || 'it did not load'}.` });
      };
      worker.postMessage(loop);
    }, REST_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }, [key]);
  return state.key === key ? state : { columns: [] };
}

/** Which walls a loop holds, by trial and by theory. `marks` are those of the running scene. */
export function ZWidthMap(props: { loop: Dynamics; marks: readonly Spring[] }): JSX.Element {
  const { loop, marks } = props;
  const key = JSON.stringify(loop);
  const { columns, problem } = useColumns(loop, key);
  const { dampings, stiffnesses } = useMemo(() => zWidth.zWidthGrid(loop), [key]);
  const halfRow = Math.sqrt(stiffnesses[1] / stiffnesses[0]);
  const ticks = logTicksOver(stiffnesses[0] / halfRow, Math.max(...stiffnesses) * halfRow);
  const map = new HeatMapLayout({ ...BOX, x: 0, y: 0 }, dampings, stiffnesses);
  const x = (damping: number): number => map.pointOf(damping, 1).x;
  const y = (stiffness: number): number => map.pointOf(0, Math.max(stiffness, 1)).y;
  const curves = useMemo(() => {
    const step = (dampings[1] * (dampings.length - 0.5)) / CURVE_POINTS;
    const along = Array.from({ length: CURVE_POINTS + 1 }, (_, at) => at * step);
    return BOUNDS.map(({ of }) => along.map((at) => `${x(at)},${y(of(loop, at))}`).join(' '));
  }, [key]);
  const stable = columns.flatMap((column, at) =>
    stiffnesses.filter((_, row) => column[row]).map((each) => ({ at, stiffness: each })),
  );
  const best = stable.reduce((a, b) => (b.stiffness > a.stiffness ? b : a), stable[0]);
  const isDone = columns.length === dampings.length;
  const summary =
    stable.length === 0
      ? 'No wall of this map is stable.'
      : `The stiffest that held is ${significant(best.stiffness, 2)} N/m, with ` +
        `${significant(dampings[best.at])} N·s/m.`;
  return (
    <figure class="z-width">
      <figcaption>
        <b>Stable walls</b>
        {isDone || problem ? (
          <span role="status">{problem || summary}</span>
        ) : (
          <progress aria-label="Mapping" max={dampings.length} value={columns.length} />
        )}
      </figcaption>
      <svg viewBox="0 0 520 500" role="img" aria-label="Stable stiffness against damping">
        <g transform={`translate(${BOX.left} ${BOX.top})`}>
          {columns.flatMap((column, at) =>
            column.map((holds, row) => (
              <rect
                key={`${at} ${row}`}
                class={holds ? 'holds' : 'fails'}
                {...map.boxOf([at, row], -1)}
              />
            )),
          )}
          {ticks.map((tick) => (
            <text key={tick} x={-6} y={y(tick) + 4} text-anchor="end">
              {tick}
            </text>
          ))}
          {dampings.map((damping, at) => (
            <text key={at} x={x(damping)} y={BOX.height + 16} text-anchor="middle">
              {at % 2 === 0 && significant(damping)}
            </text>
          ))}
          <text x={BOX.width / 2} y={BOX.height + 37} text-anchor="middle">
            Virtual damping B, N·s/m
          </text>
          <text transform={`translate(-49 ${BOX.height / 2}) rotate(-90)`} text-anchor="middle">
            Stiffness K, N/m
          </text>
          <svg width={BOX.width} height={BOX.height}>
            {BOUNDS.map(({ label, colour }, at) => (
              <polyline key={label} points={curves[at]} stroke={colour} />
            ))}
            {marks.map(({ stiffness, damping }, at) => (
              <circle
                key={at}
                r={MARK_RADIUS}
                cx={Math.min(x(damping), BOX.width - MARK_RADIUS)}
                cy={Math.min(Math.max(y(stiffness), MARK_RADIUS), BOX.height - MARK_RADIUS)}
              />
            ))}
          </svg>
        </g>
      </svg>
      <ul>
        <li>
          <i class="holds" /> Held on the simulated Hapkit
        </li>
        {BOUNDS.map(({ label, colour, of }) => (
          <li key={label}>
            <i style={{ background: colour }} /> {label}: {significant(of(loop, 0))} N/m at B = 0
          </li>
        ))}
        {marks.length > 0 && (
          <li>
            <i class="mark" /> This scene
          </li>
        )}
      </ul>
    </figure>
  );
}
