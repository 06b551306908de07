import { InputError } from '../../core/errors.ts';
import type { Bridge } from './bridge.ts';
import type { ClientRun } from './client-run.ts';
import { LineReader } from './line-reader.ts';
import { BridgeError, parseLine, PATIENCE_MS, typeOf, type Fields } from './protocol.ts';

/** The way to one client. */
export interface Peer {
  /** Never waits. Returns false when the client has left too much unread. */
  send(line: string): boolean;
  /** Stops reading, and hangs up once the client has had time to read. */
  end(): void;
}

const PATIENCE = `${PATIENCE_MS / 1000} s`;

/** One connection's conversation. It knows no socket and has no timer, and it never throws. */
export class Session {
  private stage: 'stranger' | 'opening' | 'open' | 'closing' | 'ended' = 'stranger';
  private run: ClientRun | undefined;
  private readonly reader = new LineReader((line) => this.take(line));
  private heardAtMs: number;
  private receivedAtMs = 0;
  private loggedFault: string | undefined;

  constructor(
    private readonly bridge: Bridge,
    private readonly peer: Peer,
  ) {
    this.heardAtMs = bridge.nowMs();
  }

  /** Whether it has shown the token, and has the devices. */
  get isDriving(): boolean {
    return this.stage !== 'stranger' && this.stage !== 'ended';
  }

  receive(chunk: Buffer): void {
    if (this.stage === 'ended') return;
    try {
      this.reader.push(chunk, (this.receivedAtMs = this.bridge.nowMs()));
    } catch (thrown) {
      this.dismiss(BridgeError.from(thrown));
    }
  }

  /** Call it about ten times a second. The force of a quiet client fades without it. */
  checkTime(): void {
    const overdueMs = this.bridge.nowMs() - PATIENCE_MS;
    const { unfinishedSinceMs = Infinity } = this.reader;
    const isQuiet = this.heardAtMs < overdueMs;
    if (this.stage === 'stranger' && isQuiet) {
      this.dismiss(new BridgeError('too-slow', `no whole line came within ${PATIENCE}`));
    } else if (unfinishedSinceMs < overdueMs) {
      this.dismiss(new BridgeError('too-slow', `a line had no line break after ${PATIENCE}`));
    } else if (isQuiet && unfinishedSinceMs === Infinity && this.run?.simulation.armed) {
      this.refuse(new BridgeError('silent', `the program sent nothing for ${PATIENCE}`));
    }
    const fault = this.stage === 'open' ? this.run?.simulation.engine.fault : undefined;
    if (fault !== undefined && fault !== this.loggedFault) {
      this.bridge.log(`${fault} The force is off.`);
    }
    this.loggedFault = fault;
  }

  /** Cuts the force, tells the client why, and hangs up. Without an error, the client has gone. */
  dismiss(error?: BridgeError): void {
    if (this.stage === 'ended') return;
    this.run?.simulation.stop();
    if (this.isDriving) {
      const news = error ? `The program was sent away: ${error.message}.` : 'The program has left.';
      this.bridge.log(`${news} The force is off.`);
    }
    this.stage = 'ended';
    void this.bridge.release(this);
    if (error) this.send(errorMessage(error, true));
    this.peer.end();
  }

  private take(line: string): void {
    if (this.stage === 'stranger') return this.open(line);
    if (line === '' || this.stage === 'closing' || this.stage === 'ended') return;
    if (!this.run) {
      throw new BridgeError('not-reading', 'wait for the answer to "open" before the next message');
    }
    this.heardAtMs = this.receivedAtMs;
    try {
      this.obey(this.run, parseLine(line));
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown;
      this.refuse(BridgeError.from(thrown));
    }
  }

  private open(line: string): void {
    // Nothing of an HTTP request is quoted back, so that a browser has nothing to show.
    if (!line.startsWith('{')) {
      throw new BridgeError(
        'not-json',
        'the first line must be a JSON object that holds the token',
      );
    }
    const opening = this.bridge.admit(this, parseLine(line));
    this.stage = 'opening';
    opening
      .then((run) => {
        if (this.stage !== 'opening') return;
        this.stage = 'open';
        this.run = run;
        this.bridge.log('A program has connected.');
        this.send(run.opened());
      })
      .catch((thrown: unknown) => this.dismiss(BridgeError.from(thrown)));
  }

  private obey(run: ClientRun, message: Fields): void {
    switch (typeOf(message)) {
      case 'update':
        return this.send(run.update(message));
      case 'close':
        return void this.close();
      case 'open':
        throw new InputError('it is open already; connect again to change the controls');
      case 'arm':
        run.arm();
        break;
      case 'stop':
        run.simulation.stop();
        break;
      case 'hand':
        run.moveHand(message.hand);
        break;
      case 'rig':
        run.setRig(message.rig);
        break;
    }
    this.send(run.state());
  }

  /** The force fades first. If the client goes meanwhile, `dismiss` still cuts it. */
  private async close(): Promise<void> {
    this.stage = 'closing';
    await this.bridge.release(this);
    if (this.stage === 'closing') this.send({ type: 'closed' });
    this.dismiss();
  }

  /** Cuts the force, and lets the client go on. */
  private refuse(error: BridgeError): void {
    const lead = error.code === 'silent' ? 'Disarmed, because' : 'A message was refused:';
    this.run?.simulation.stop(`${lead} ${error.message}.`);
    this.send(errorMessage(error, false));
  }

  private send(message: Fields): void {
    if (this.peer.send(`${JSON.stringify(message)}\n`)) return;
    this.dismiss(new BridgeError('not-reading', 'the program does not read its answers'));
  }
}

function errorMessage({ code, message }: BridgeError, closed: boolean): Fields {
  return { type: 'error', code, message, closed };
}
