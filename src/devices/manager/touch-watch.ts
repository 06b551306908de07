import { READING, type Channel } from '../../core/device.ts';

/** A knock on the table moves a handle less than this, m. */
const TOUCH_M = 0.008;

/** Notices a person moving a device that was at rest. */
export class TouchWatch {
  private places: number[] | undefined;

  /** The next reading is where it rests. Call it when positions may have jumped. */
  forget(): void {
    this.places = undefined;
  }

  sawMotion(channels: readonly Channel[]): boolean {
    const axes = channels
      .filter(({ spec }) => spec.kind === 'motion')
      .flatMap(({ spec, reading }) =>
        Array.from({ length: spec.dimensions }, (_, axis) => ({
          place: reading[READING.position + axis],
          least: Math.max(TOUCH_M, 1.5 * spec.resolution),
        })),
      );
    const { places } = this;
    const moved = axes.some(
      ({ place, least }, at) => places && Math.abs(place - places[at]) > least,
    );
    if (moved || !places) this.places = axes.map(({ place }) => place);
    return moved;
  }
}
