/** A Logitech wheel behind WebHID. It imports nothing, so it also runs in a page or a worker. */

export const MOCK_WHEELS = {
  G25: { productId: 0xc299, productName: 'G25 Racing Wheel', outputBytes: 7 },
  G27: { productId: 0xc29b, productName: 'G27 Racing Wheel', outputBytes: 7 },
  G29: { productId: 0xc24f, productName: 'G29 Driving Force Racing Wheel', outputBytes: 16 },
  DFGT: { productId: 0xc29a, productName: 'Driving Force GT', outputBytes: 7 },
};

/** `counts` is 0 at full left, and a pedal is 255 when released. `noise` fills unused bits. */
export function inputReport(
  model,
  { counts, throttle = 255, brake = 255, paddles = 0, noise = 0 },
) {
  const start = [noise, (noise & 0xfc) | paddles, noise];
  const [low, high] = [counts & 0xff, counts >> 8];
  const rest = {
    G29: [noise, low, high, throttle, brake, noise, noise, noise, noise],
    DFGT: [noise, low, (noise & 0xc0) | high, throttle, brake],
  }[model] ?? [
    ...[((counts & 0x3f) << 2) | (noise & 3), counts >> 6, throttle, brake],
    ...[noise, noise, noise, noise],
  ];
  return new DataView(Uint8Array.from([...start, ...rest]).buffer);
}

export class MockWheel extends EventTarget {
  vendorId = 0x046d;
  opened = false;
  /** Stands in for `navigator.hid`. */
  hid = new EventTarget();
  /** Every report that was handed over, as hex. */
  sent = [];
  /** The motor, from −128 at full right to 127 at full left. It holds until it is changed. */
  level = 0;
  autocentre = true;
  /** While true, reports wait for `deliver`. */
  slow = false;
  /** How many of the next reports fail. */
  failures = 0;
  mostInFlight = 0;

  playing = false;
  waiting = [];

  constructor(model = 'G29', changes = {}) {
    super();
    Object.assign(this, { model }, MOCK_WHEELS[model]);
    const items = [{ reportSize: 8, reportCount: this.outputBytes }];
    this.collections = [{ usagePage: 1, usage: 4, outputReports: [{ reportId: 0, items }] }];
    Object.assign(this, changes);
  }

  async open() {
    if (this.opened) throw new DOMException('The device is already open.', 'InvalidStateError');
    this.opened = true;
  }

  async close() {
    this.opened = false;
    for (const { reject } of this.waiting.splice(0)) reject(new DOMException('', 'AbortError'));
  }

  async sendReport(reportId, data) {
    if (!this.opened) throw new DOMException('The device is not open.', 'InvalidStateError');
    const bytes = [...data];
    this.sent.push(bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(' '));
    if (this.failures-- > 0 || reportId !== 0 || bytes.length > this.outputBytes) {
      throw new DOMException('Failed to write the report.', 'NotAllowedError');
    }
    await new Promise((resolve, reject) => {
      this.mostInFlight = Math.max(
        this.mostInFlight,
        this.waiting.push({ bytes, resolve, reject }),
      );
      if (!this.slow) this.deliver();
    });
  }

  /** Lets the oldest waiting report reach the wheel. */
  deliver() {
    const report = this.waiting.shift();
    if (!report) return;
    const [command, , level] = report.bytes;
    if (command === 0xf5) this.autocentre = false;
    if (command === 0x11) this.playing = true;
    if (command === 0xf3) [this.playing, this.level] = [false, 0];
    if (this.playing && (command === 0x11 || command === 0x1c)) this.level = level - 0x80;
    report.resolve();
  }

  /** `turn` runs from −1 at full right to 1 at full left. */
  move(turn, rest = {}) {
    const counts = Math.round(((1 - turn) / 2) * (this.model === 'G29' ? 0xffff : 0x3fff));
    this.report(inputReport(this.model, { counts, ...rest }));
  }

  report(data) {
    if (!this.opened) return;
    this.dispatchEvent(
      Object.assign(new Event('inputreport'), { device: this, reportId: 0, data }),
    );
  }

  unplug() {
    this.failures = Infinity;
    this.hid.dispatchEvent(Object.assign(new Event('disconnect'), { device: this }));
  }
}
