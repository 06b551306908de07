import type { Rig } from '../../engine/rig/rig.ts';
import { Pacer } from './pacer.ts';

/** Fades a rig's force in real time, once its own loop has stopped. */
export async function fadeOut(rig: Rig): Promise<void> {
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
}
