import { createHash, timingSafeEqual } from 'node:crypto';
import { quote } from '../../core/errors.ts';
import { ClientRun, type RunOptions } from './client-run.ts';
import { BRIDGE_VERSION, BridgeError, typeOf, type Fields } from './protocol.ts';

export interface BridgeOptions extends RunOptions {
  readonly token: string;
  /** Tells the person at the terminal. It must not block. */
  readonly log: (sentence: string) => void;
}

/** What the connections share: the token, and the devices, which one client at a time may drive. */
export class Bridge {
  private readonly tokenDigest: Buffer;
  private driver: object | undefined;
  /** Resolves when the last run has let go of the devices. */
  private freed: Promise<unknown> = Promise.resolve();
  private opening: Promise<ClientRun> | undefined;

  constructor(private readonly options: BridgeOptions) {
    this.tokenDigest = digest(options.token);
  }

  nowMs(): number {
    return this.options.clock?.nowMs() ?? performance.now();
  }

  log(sentence: string): void {
    this.options.log(sentence);
  }

  /** Judges a connection's first message. Nothing in it but the token is looked at without one. */
  admit(client: object, message: Fields): Promise<ClientRun> {
    const { token, version } = message;
    if (typeof token !== 'string' || !timingSafeEqual(digest(token), this.tokenDigest)) {
      throw new BridgeError(
        'bad-token',
        'the first message must hold the token that "tactum bridge" printed at this start',
      );
    }
    if (version !== BRIDGE_VERSION) {
      const mistake = `version is ${quote(version)}, but this bridge speaks version`;
      throw new BridgeError('bad-version', `${mistake} ${BRIDGE_VERSION}`);
    }
    if (message.type !== 'open') {
      throw new BridgeError('bad-message', 'the first message must have the type "open"');
    }
    typeOf(message);
    if (this.driver) {
      throw new BridgeError('busy', 'another program is using the bridge; end that one first');
    }
    this.driver = client;
    return (this.opening = this.freed.then(() => ClientRun.open(message, this.options)));
  }

  /** Ends the run of this client, if it has one, also while it opens. It never rejects. */
  release(client: object): Promise<unknown> {
    if (client === this.driver && this.opening) {
      this.freed = this.opening.then((run) => run.simulation.close()).catch(() => undefined);
      this.driver = this.opening = undefined;
    }
    return this.freed;
  }
}

/** Digests have one length, so the time of a comparison does not show the token's. */
function digest(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}
