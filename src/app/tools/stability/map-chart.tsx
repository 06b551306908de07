import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ZWidthGrid } from '../../../analysis/stability/z-width.ts';
import type { StiffnessLimit } from '../../../core/device.ts';
import { isBrowserShortcut } from '../../../devices/manual/keyboard.ts';
import type { Point } from '../../../drawing/canvas.ts';
import { logTicksOver } from '../../../drawing/charts/axis.ts';
import { HeatMapLayout, type GridIndex } from '../../../drawing/charts/heat-map.ts';
import type { Outcome } from './verdicts.ts';

/** Room for the axes, px. The left one also gets a digit's width for each digit of its ticks. */
const MARGIN = { left: 26, top: 8, right: 4, bottom: 38 };
const DIGIT_WIDTH = 8;
const MARK_RADIUS = 6;

/** How each key moves the choice, in columns and rows. */
const STEPS: Readonly<Record<string, GridIndex | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Enter: [0, 0],
  ' ': [0, 0],
};

const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

export interface WallChoice {
  /** The walls and springs of the running scene. */
  readonly marks: readonly StiffnessLimit[];
  readonly chosen: StiffnessLimit | undefined;
  readonly onChoose: (wall: StiffnessLimit) => void;
}

interface Props extends WallChoice {
  readonly grid: ZWidthGrid;
  /** Those that have been tried so far. */
  readonly columns: readonly (readonly Outcome[])[];
  readonly curves: readonly { readonly colour: string; readonly walls: StiffnessLimit[] }[];
}

/** It is drawn at its real size, so that its text is as large on a phone as anywhere. */
export function MapChart({ grid, columns, curves, marks, chosen, onChoose }: Props): JSX.Element {
  const area = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    if (area.current) resizing.observe(area.current);
    return () => resizing.disconnect();
  }, []);
  const { dampings, stiffnesses } = grid;
  const halfRow = Math.sqrt(stiffnesses[1] / stiffnesses[0]);
  const ticks = logTicksOver(stiffnesses[0] / halfRow, Math.max(...stiffnesses) * halfRow);
  const left = MARGIN.left + DIGIT_WIDTH * String(ticks.at(-1)).length;
  const width = Math.max(size.width - left - MARGIN.right, 50);
  const height = Math.max(size.height - MARGIN.top - MARGIN.bottom, 50);
  const map = new HeatMapLayout({ x: 0, y: 0, width, height }, dampings, stiffnesses);
  const pointOf = (wall: StiffnessLimit): Point =>
    map.pointOf(wall.damping, Math.max(wall.stiffness, 1));
  const inside = ({ x, y }: Point): Point => ({
    x: clamp(x, MARK_RADIUS, width - MARK_RADIUS),
    y: clamp(y, 1, height - 1),
  });
  const chosenCell = chosen && map.indexAt(inside(pointOf(chosen)));

  const choose = ([column, row]: GridIndex): void => {
    onChoose({
      damping: dampings[clamp(column, 0, dampings.length - 1)],
      stiffness: stiffnesses[clamp(row, 0, stiffnesses.length - 1)],
    });
  };
  const onClick = ({ clientX, clientY }: MouseEvent): void => {
    const box = area.current?.getBoundingClientRect();
    const cell = box && map.indexAt({ x: clientX - box.x - left, y: clientY - box.y - MARGIN.top });
    if (cell) choose(cell);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (!step || isBrowserShortcut(event)) return;
    event.preventDefault();
    // These keys would also move the scene's handle.
    event.stopPropagation();
    const middle = [dampings.length >> 1, stiffnesses.length >> 1] as const;
    choose(chosenCell ? [chosenCell[0] + step[0], chosenCell[1] + step[1]] : middle);
  };
  // A wall that was chosen on another map keeps its place, between the cells of this one.
  const outline = chosen && { ...map.boxOf([0, 0], 0), ...inside(pointOf(chosen)) };
  return (
    <div
      class="map"
      ref={area}
      tabIndex={0}
      role="application"
      aria-label="Map of stable walls. Up and down choose a stiffness, and left and right a damping."
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <svg aria-hidden="true">
        <g transform={`translate(${left} ${MARGIN.top})`}>
          {columns.flatMap((column, at) =>
            column.map((outcome, row) => (
              <rect key={`${at} ${row}`} class={`cell ${outcome}`} {...map.boxOf([at, row], -1)} />
            )),
          )}
          {ticks.map((tick) => (
            <text key={tick} x={-6} y={map.pointOf(0, tick).y + 4} text-anchor="end">
              {tick}
            </text>
          ))}
          {dampings.map((damping, at) => (
            <text key={at} x={map.pointOf(damping, 1).x} y={height + 15} text-anchor="middle">
              {at % 2 === 0 && damping}
            </text>
          ))}
          <text x={width / 2} y={height + 33} text-anchor="middle">
            Virtual damping B, N·s/m
          </text>
          <text
            transform={`translate(${12 - left} ${height / 2}) rotate(-90)`}
            text-anchor="middle"
          >
            Stiffness K, N/m
          </text>
          <svg width={width} height={height}>
            {curves.map(({ colour, walls }) => {
              const points = walls.map(pointOf).map(({ x, y }) => `${x},${y}`);
              return <polyline key={colour} points={points.join(' ')} stroke={colour} />;
            })}
          </svg>
          {marks
            .map(pointOf)
            .map(inside)
            .map(({ x, y }, at) => (
              <circle key={at} r={MARK_RADIUS} cx={x} cy={y} />
            ))}
          {outline && (
            <rect
              class="chosen"
              {...outline}
              x={outline.x - outline.width / 2}
              y={outline.y - outline.height / 2}
            />
          )}
        </g>
      </svg>
    </div>
  );
}
