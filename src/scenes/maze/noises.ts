import type { Scene } from '../../index.ts';
import type { Body } from '../../world2d/index.ts';
import type { Course } from './course.ts';

type Sound = Parameters<Scene['start']>[0]['sound'];

/** Bodies knock from this speed, m/s. No knock or tap follows another sooner than this, s. */
const AUDIBLE_SPEED = 0.025;
const GAP_S = 0.09;

const TAP = { frequency: 520, duration: 0.03, level: 0.15, wave: 'triangle' } as const;
const GRIP = { frequency: 330, endFrequency: 480, duration: 0.07, level: 0.3 };
const SQUELCH = { frequency: 420, endFrequency: 110, duration: 0.3, wave: 'noise' } as const;
const OPEN = { frequency: 196, endFrequency: 392, duration: 0.35, wave: 'triangle' } as const;

/** A major chord, Hz. Each star plays the next note, and the goal plays them all. */
const NOTES = [523, 659, 784, 1047];

/** Listens to the maze, and makes its sounds. */
export class Noises {
  private quiet = 0.5;
  private touched: Body | undefined;
  private held: Body | undefined;
  private wasInMud = false;
  private wasOpen = false;

  constructor(
    private readonly course: Course,
    private readonly sound: Sound,
    private readonly dt: number,
  ) {}

  step(isInMud: boolean): void {
    const { sound } = this;
    const { ball, isOpen } = this.course;
    if (isInMud && !this.wasInMud && this.quiet > GAP_S) this.play(SQUELCH);
    if (isOpen && !this.wasOpen) sound.tone(OPEN);
    if (ball.held && !this.held) sound.tone(GRIP);
    if (ball.touched && !this.touched && this.quiet > GAP_S) this.play(TAP);
    if (this.quiet > GAP_S) this.knock();
    this.quiet += this.dt;
    this.touched = ball.touched;
    this.held = ball.held;
    this.wasInMud = isInMud;
    this.wasOpen = isOpen;
  }

  star(count: number): void {
    this.sound.tone({ frequency: 2 * NOTES[count - 1], duration: 0.35, level: 0.35 });
  }

  goal(): void {
    for (const frequency of NOTES) this.sound.tone({ frequency, duration: 1.2, level: 0.22 });
  }

  private knock(): void {
    const { contacts, contactCount } = this.course.world;
    let speed = 0;
    for (let index = 0; index < contactCount; index++) {
      speed = Math.max(speed, contacts[index].approach);
    }
    if (speed < AUDIBLE_SPEED) return;
    const level = Math.min(0.15 + 3 * speed, 0.7);
    this.play({ frequency: 170, endFrequency: 90, duration: 0.09, level, wave: 'triangle' });
  }

  private play(tone: Parameters<Sound['tone']>[0]): void {
    this.sound.tone(tone);
    this.quiet = 0;
  }
}
