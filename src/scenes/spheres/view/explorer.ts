import { MathUtils } from 'three';
import { followDrags, Surface, type Point, type ViewContext } from '../../../view.ts';
import { loadKernel, type Kernel } from '../kernel.ts';
import { outcomeOf, paramsOf, RUN_S, STEPS, STIFFNESSES } from '../stability-map.ts';
import type { Cell, Outcome } from '../stability-map.ts';
import { element, formatRough } from './dom.ts';
import type { SpheresFrame } from './frame.ts';
import { cellAt, drawMap, OUTCOMES, type GridIndex } from './map-picture.ts';

/** kg */
const MASSES = [0.1, 0.2, 0.5, 1, 2, 5, 10];

/** The map fills in for this share of each frame. */
const WORK_SHARE = 0.5;

const MAP_LABEL =
  'A map of time step against stiffness. Short steps and soft springs settle, and the rest diverge. ' +
  'Choose a cell with the arrow keys, and run it with Enter.';

const ARROWS: Record<string, GridIndex | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** The panel that maps what the classic model does. Every cell is a run of the scene's own kernel. */
export class Explorer {
  readonly panel: HTMLElement;

  private readonly map = element('div', { className: 'map', tabIndex: 0, role: 'application' });
  private readonly surface = new Surface(this.map);
  private readonly slider = element('input', { type: 'range', max: String(MASSES.length - 1) });
  private readonly massText = element('output');
  private readonly cellText = element('p', { className: 'cell', role: 'status' });
  private readonly outcomes = MASSES.map((): Outcome[] => []);
  private kernel: Kernel | undefined;
  private problem: string | undefined;
  private pointed: GridIndex | undefined;
  private loaded: GridIndex | undefined;

  constructor(private readonly context: ViewContext) {
    const { signal } = context;
    const { map, slider } = this;
    const back = element('button', {}, 'Back');
    const keys = Object.values(OUTCOMES).map(({ colour, label }) => {
      const swatch = element('i');
      swatch.style.background = colour;
      return element('span', {}, swatch, label);
    });
    this.panel = element(
      'section',
      { className: 'spheres-explorer', hidden: true, ariaLabel: 'Stability map' },
      element('h3', {}, 'Why the classic model blows up'),
      element(
        'p',
        { className: 'help' },
        `Each cell drops one ball, and watches it for ${RUN_S} s.`,
      ),
      map,
      element('p', { className: 'key' }, ...keys),
      this.cellText,
      element(
        'div',
        { className: 'controls' },
        element('label', {}, 'Mass', slider, this.massText),
        back,
      ),
    );
    map.ariaLabel = MAP_LABEL;
    slider.valueAsNumber = MASSES.indexOf(1);
    const point = ([at]: readonly Point[]): void => {
      this.pointed = cellAt(this.surface, at);
    };
    map.addEventListener('pointermove', ({ offsetX: x, offsetY: y }) => point([{ x, y }]), {
      signal,
    });
    map.addEventListener('pointerleave', () => (this.pointed = undefined), { signal });
    // A cell is smaller than a finger, which can so slide to the one that it wants.
    followDrags(map, signal, { grab: point, move: point, release: () => this.load(this.pointed) });
    map.addEventListener('keydown', this.pressKey, { signal });
    slider.addEventListener('change', () => this.load(this.loaded), { signal });
    back.addEventListener('click', () => this.close(), { signal });
    signal.addEventListener('abort', () => context.tryParams?.());
    loadKernel().then(
      (kernel) => (this.kernel = kernel),
      (thrown: Error) => (this.problem = `There is no map: ${thrown.message}.`),
    );
  }

  get isOpen(): boolean {
    return !this.panel.hidden;
  }

  open(): void {
    this.panel.hidden = false;
    // On a slow computer a tap can come before the first frame, and needs the map's size.
    this.cellText.textContent = this.describe(undefined, []);
    this.surface.begin();
    this.map.focus({ preventScroll: true });
  }

  /** Brings back the user's own scene. */
  close(): void {
    this.panel.hidden = true;
    this.loaded = this.pointed = undefined;
    this.context.tryParams?.();
    this.context.container.focus({ preventScroll: true });
  }

  /** Whether it is still working out the map. */
  get isBusy(): boolean {
    const done = this.outcomes[this.slider.valueAsNumber].length;
    return this.isOpen && done < STEPS.length * STIFFNESSES.length;
  }

  draw({ params, elapsed }: SpheresFrame): void {
    const { kernel } = this;
    if (this.panel.hidden) return;
    // A change of settings has ended the drop.
    if (this.loaded && params.dt !== this.cellOf(this.loaded).dt) this.loaded = undefined;
    const outcomes = this.outcomes[this.slider.valueAsNumber];
    const rows = STIFFNESSES.length;
    const deadline = performance.now() + WORK_SHARE * 1000 * elapsed;
    while (kernel && outcomes.length < STEPS.length * rows && performance.now() < deadline) {
      const next = this.cellOf([Math.floor(outcomes.length / rows), outcomes.length % rows]);
      outcomes.push(outcomeOf(next, kernel, params));
    }
    const mass = MASSES[this.slider.valueAsNumber];
    drawMap(this.surface, outcomes, mass, [this.pointed, this.loaded]);
    this.massText.value = this.slider.ariaValueText = `${mass} kg`;
    const text = this.problem ?? this.describe(this.pointed ?? this.loaded, outcomes);
    if (text !== this.cellText.textContent) this.cellText.textContent = text;
  }

  private cellOf([column, row]: GridIndex): Cell {
    const mass = MASSES[this.slider.valueAsNumber];
    return { dt: STEPS[column], stiffness: STIFFNESSES[row], mass };
  }

  private describe(place: GridIndex | undefined, outcomes: readonly Outcome[]): string {
    if (!place) return 'Choose a cell to watch its drop.';
    const { dt, stiffness } = this.cellOf(place);
    const outcome = outcomes.at(place[0] * STIFFNESSES.length + place[1]);
    const where = `${formatRough(1000 * dt, 3)} ms, ${formatRough(stiffness, 3)} N/m`;
    return outcome ? `${where}: ${OUTCOMES[outcome].label.toLowerCase()}` : where;
  }

  private load(place: GridIndex | undefined): void {
    if (!place) return;
    // The same values again would not start the drop again.
    if (String(place) === String(this.loaded)) this.context.tryParams?.();
    this.loaded = place;
    this.context.tryParams?.(paramsOf(this.cellOf(place)));
  }

  private readonly pressKey = (event: KeyboardEvent): void => {
    const step = ARROWS[event.key];
    if (!step && event.key !== 'Enter' && event.key !== ' ') return;
    // The arrows would otherwise move the cursor too.
    event.stopPropagation();
    event.preventDefault();
    const [column, row] = this.pointed ??
      this.loaded ?? [STEPS.length >> 1, STIFFNESSES.length >> 1];
    this.pointed = [
      MathUtils.clamp(column + (step?.[0] ?? 0), 0, STEPS.length - 1),
      MathUtils.clamp(row + (step?.[1] ?? 0), 0, STIFFNESSES.length - 1),
    ];
    if (!step) this.load(this.pointed);
  };
}
