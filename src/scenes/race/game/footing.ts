import type { Car } from '../car/car.ts';
import { ROLLING } from '../car/chassis.ts';
import type { RaceParams } from '../declarations.ts';
import { clamp } from '../maths.ts';

/** Rolling resistance on grass, as a share of the weight. */
const GRASS_ROLLING = 0.16;

/** A tyre passes from one surface to the next over this distance, m. */
const TYRE_WIDTH = 0.25;

/** How far a car's middle is past the road's edge, and the width of the kerb there, m. */
interface Verge {
  readonly outside: number;
  readonly kerb: number;
}

/** A car, and what it stands on. */
export class Footing {
  /** The shares of its tyres that are on a kerb and on grass. */
  onKerb = 0;
  onGrass = 0;

  constructor(
    readonly car: Car,
    protected readonly params: RaceParams,
  ) {}

  /** The two sides of the car can be on different ground, and the single track gets their mean. */
  protected standOn({ outside, kerb }: Verge): void {
    const { car, params } = this;
    const reach = (car.chassis.spec.carWidth - TYRE_WIDTH) / 2;
    const outer = outside + reach;
    const inner = outside - reach;
    const offTarmac = (clamp(outer / TYRE_WIDTH, 0, 1) + clamp(inner / TYRE_WIDTH, 0, 1)) / 2;
    this.onGrass =
      (clamp((outer - kerb) / TYRE_WIDTH, 0, 1) + clamp((inner - kerb) / TYRE_WIDTH, 0, 1)) / 2;
    this.onKerb = offTarmac - this.onGrass;
    car.surfaceGrip =
      1 - offTarmac + this.onKerb * params.kerbGrip + this.onGrass * params.grassGrip;
    car.rolling = ROLLING + this.onGrass * (GRASS_ROLLING * params.grassGrip - ROLLING);
  }
}
