/** The least that a user's serial driver can be: a position comes in and a force goes out, as floats. */
import { HAPKIT } from '../src/devices/hapkit/simulation/hapkit-model.ts';
import { HANDS, Mechanics } from '../src/devices/plant/mechanics.ts';
import type { LinkClock, SerialLink, SerialPortRef } from '../src/devices/transport/link.ts';
import { defineDriver } from '../src/driver/index.ts';

export const floatDriver = defineDriver({
  name: 'Floats',
  async open(host) {
    const port = await host.openSerial(500_000);
    const { travel } = HAPKIT.handle;
    const ratings = { maxForce: 3, maxStiffness: 150, maxDamping: 2, delay: 0.002 };
    const handle = host.motion({ name: 'handle', dimensions: 1, travel, ...ratings });
    const float = new Float32Array(1);
    const bytes = new Uint8Array(float.buffer);
    return {
      read() {
        while (port.read(bytes) > 0) handle.report(float[0]);
      },
      write() {
        float[0] = handle.force.x;
        port.write(bytes);
      },
    };
  },
});

/** It answers each force with a position. */
export class FloatBoard implements SerialPortRef {
  readonly name = 'a board of floats';
  readonly handle = new Mechanics(HAPKIT.handle, HANDS.firm, 0.001);
  readonly clock: LinkClock = {
    nowMs: () => this.timeMs,
    sleep: (ms) => {
      for (let left = ms; left > 0; left--, this.timeMs++) this.handle.advance();
      return Promise.resolve();
    },
  };

  private timeMs = 0.25;

  open(): Promise<SerialLink> {
    const { name, clock, handle } = this;
    let isAsked = false;
    return Promise.resolve({
      name,
      clock,
      read(into) {
        if (!isAsked) return 0;
        isAsked = false;
        new DataView(into.buffer).setFloat32(0, handle.position, true);
        return 4;
      },
      write(bytes) {
        handle.force = new DataView(bytes.buffer).getFloat32(0, true);
        return (isAsked = true);
      },
      setSignals: () => Promise.resolve(),
      close: () => Promise.resolve(),
    });
  }
}
