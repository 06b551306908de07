/** The Phantom's real driver and real servo loop in one process, in virtual time. */
import type { Source } from '../../src/devices/manager/source.ts';
import { phantom } from '../../src/devices/phantom/index.ts';
import { openPhantom } from '../../src/devices/phantom/phantom.ts';
import type { StartServo } from '../../src/devices/phantom/servo-link.ts';
import { ServoLoop, WATCH_MS } from '../../src/devices/phantom/servo-loop.ts';
import { VirtualHdapi } from './virtual-hdapi.ts';

export class VirtualPhantom {
  readonly hd: VirtualHdapi;
  readonly source: Source = {
    id: phantom.id,
    name: phantom.label,
    opener: { driver: phantom, open: () => openPhantom(3, this.startServo) },
  };
  /** Called in each millisecond, after the device has moved. */
  onMillisecond = () => undefined;

  private nowMs = 0;
  private loop: ServoLoop | undefined;
  /** What is in the pipes. */
  private readonly toServo: (() => void)[] = [];
  private readonly toEngine: (() => void)[] = [];

  constructor(build = {}) {
    this.hd = new VirtualHdapi(build);
  }

  /** A millisecond passes. The servo goes on while the engine is `blocked`, and its frames wait. */
  async advance(blocked = false) {
    this.nowMs++;
    for (const deliver of this.toServo.splice(0)) deliver();
    this.hd.advance();
    if (this.nowMs % WATCH_MS === 0) this.loop?.watch();
    if (!blocked) for (const deliver of this.toEngine.splice(0)) deliver();
    this.onMillisecond();
  }

  readonly sleep = async (ms: number, blocked = false) => {
    for (let step = 0; step < ms; step++) await this.advance(blocked);
  };

  /** Lets time pass until `work` is done. */
  async finish(work: Promise<unknown>) {
    let done = false;
    const watched = work.finally(() => (done = true));
    for (let ms = 0; ms < 5000 && !done; ms++) await this.advance();
    return watched;
  }

  private readonly startServo: StartServo = (dimensions, listener) => {
    const { toEngine, toServo } = this;
    const engine = {
      onState: (state, copy = state.slice()) => toEngine.push(() => listener.onState(copy)),
      onMessage: (message) => toEngine.push(() => listener.onMessage(message)),
    };
    const nowMs = () => this.nowMs;
    const loop = (this.loop = new ServoLoop(dimensions, engine, nowMs));
    const ended = loop
      .hold(this.hd, null)
      .catch((error) => loop.end(error))
      .then(() => void engine.onMessage({ problem: 'its servo ended' }));
    return {
      clock: { nowMs, sleep: this.sleep },
      send: (command, copy = command.slice()) => void toServo.push(() => loop.accept(copy)),
      close: () => (toServo.push(() => loop.end()), ended),
    };
  };
}
