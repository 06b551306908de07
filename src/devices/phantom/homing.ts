import { HD, type Hdapi } from './hdapi.ts';

/** The status is not asked for in the first frames, as in Johns Hopkins' sawSensablePhantom. */
const STARTING_FRAMES = 100;

/** A device that needs no help from a person is calibrated by this frame. */
const UNAIDED_FRAMES = 200;

/**
 * Lets a device calibrate itself, once. Some go on asking for updates as they are moved. Each would
 * shift the position under a live force, so those are left alone.
 */
export class Homing {
  isHomed = false;

  private frames = 0;

  /** @param style How the device calibrates while it runs, or 0 if it cannot. */
  constructor(
    private readonly hd: Hdapi,
    private readonly style: number,
  ) {}

  /** Whether it is known yet if a person has to help. */
  get isDecided(): boolean {
    return this.isHomed || this.frames >= UNAIDED_FRAMES;
  }

  /** Call it in each frame, until the device is homed. */
  advance(): void {
    const { hd, style } = this;
    if (++this.frames <= STARTING_FRAMES) return;
    const status = hd.checkCalibration();
    this.isHomed = status === HD.CALIBRATION_OK;
    if (style !== 0) {
      if (status === HD.CALIBRATION_NEEDS_UPDATE) hd.updateCalibration(style);
    } else if (this.isDecided && !this.isHomed) {
      // Waiting would only keep the device from the program that can reset its encoders.
      throw new Error(
        'the device is not calibrated. Calibrate it in the vendor’s diagnostic program, and try again',
      );
    }
  }
}
