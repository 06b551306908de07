import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { COLOURS, FONT } from '../canvas.ts';
import { tickText } from './axis.ts';

const AXIS_STYLE: UPlot.Axis = {
  stroke: COLOURS.faint,
  font: `11px ${FONT}`,
  grid: { stroke: COLOURS.grid, width: 1 },
  ticks: { show: false },
  gap: 4,
};

/** The upright axis has room for its longest tick, and for this many characters at least. */
const LEAST_CHARACTERS = 4;
const CHARACTER_WIDTH = 7.5;

const WHOLE_TICKS: UPlot.Axis = {
  values: (_, ticks) => ticks.map(tickText),
  // Before the first layout there are no ticks.
  size: (_, ticks: string[] | null) =>
    8 +
    Math.ceil(
      CHARACTER_WIDTH * Math.max(LEAST_CHARACTERS, ...(ticks ?? []).map(({ length }) => length)),
    ),
};

/** A plot in the page's style, which fills `area` until it is destroyed. */
export function createPlot(
  area: HTMLElement,
  data: UPlot.AlignedData,
  { axes: [across, up] = [], hooks, ...options }: Omit<UPlot.Options, 'width' | 'height'>,
): UPlot {
  const size = (): Pick<UPlot.Options, 'width' | 'height'> => {
    return { width: area.clientWidth, height: area.clientHeight };
  };
  const resizing = new ResizeObserver(() => plot.setSize(size()));
  const common = {
    legend: { show: false },
    cursor: { show: false },
    axes: [
      { ...AXIS_STYLE, size: 20, ...across },
      { ...AXIS_STYLE, space: 22, ...WHOLE_TICKS, ...up },
    ],
    hooks: { ...hooks, destroy: [() => resizing.disconnect()] },
  };
  const plot = new UPlot({ ...size(), ...common, ...options }, data, area);
  resizing.observe(area);
  return plot;
}
