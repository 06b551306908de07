import { messageOf } from '../../core/errors.ts';
import type { Engine } from '../../engine/engine.ts';
import { Pacer, type PacerOptions } from './pacer.ts';

export interface RealTimeOptions extends Pick<PacerOptions, 'clock' | 'onThrow'> {
  readonly afterTick: () => void;
}

/** Runs an engine in real time, until its pacer is stopped. A throw disarms it, with the message. */
export function paceEngine(engine: Engine, { afterTick, onThrow, clock }: RealTimeOptions): Pacer {
  const { rig } = engine;
  const tick = (ticksDue: number): void => {
    engine.tick(pacer.hasTimeForSlice, ticksDue);
    afterTick();
  };
  const pacer: Pacer = new Pacer(tick, {
    clock,
    onStall: () => rig.safety.noteStall(),
    onThrow(thrown) {
      rig.stop(`The loop failed: ${messageOf(thrown)}`);
      onThrow?.(thrown);
    },
  });
  pacer.start();
  return pacer;
}

/** Fades the force in real time, with no more steps of the scene, and disarms. Stop its pacer first. */
export async function fadeOut({ rig }: Engine): Promise<void> {
  rig.safety.fadeOut();
  if (rig.safety.armed) {
    await new Promise<void>((resolve) => {
      const end = (): void => {
        pacer.stop();
        resolve();
      };
      const tick = (ticksDue: number): void => {
        rig.read(ticksDue);
        rig.write();
        if (!rig.safety.armed) end();
      };
      const pacer = new Pacer(tick, { onStall: end, onThrow: end });
      pacer.start();
    });
  }
  rig.stop();
}
