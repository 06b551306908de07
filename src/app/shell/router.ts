import { messageOf } from '../../core/errors.ts';
import type { Scene } from '../../core/scene.ts';
import { formatAddress, readAddress, type Address } from './address.ts';
import type { Notice } from './notice.ts';

/** Browsers refuse an address that is rewritten too often, ms. */
const ADDRESS_DELAY_MS = 200;

/** What happens to the page when its address changes. */
export interface Navigation {
  /** Called at once, before anything loads. */
  leave(): void;
  /** Loads what the address needs, and returns the function that shows it. */
  load(address: Address, scene: Scene): Promise<() => void>;
}

/** Keeps the page and the browser's address in step. */
export class Router {
  /** A change made here stays out of the browser's address bar. `update` writes it there too. */
  address: Address = { scene: '', overrides: {}, rig: {} };
  /** Counts the addresses that have been shown. */
  visits = 0;

  /** Counts the addresses that have been asked for. Only the newest is shown. */
  private requests = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly navigation: Navigation,
    private readonly notice: Notice,
    private readonly changed: () => void,
  ) {}

  async open(search: string): Promise<void> {
    this.navigation.leave();
    clearTimeout(this.timer);
    const request = ++this.requests;
    try {
      const { address, scene, problems } = await readAddress(search);
      const show = await this.navigation.load(address, scene);
      if (request !== this.requests) return;
      this.visits++;
      this.address = address;
      show();
      this.notice.tell(problems.length > 0 ? `In the address, ${problems.join('; ')}.` : undefined);
    } catch (thrown) {
      this.notice.tell(`The scene did not load: ${messageOf(thrown)}`);
    }
  }

  /** A new entry in the browser's history. Unless `place` has its own, the rig's settings go along. */
  goTo(place: Pick<Address, 'scene'> & Partial<Address>): void {
    const search = formatAddress({ overrides: {}, rig: this.address.rig, ...place });
    history.pushState(null, '', search + location.hash);
    void this.open(search);
  }

  /** Changes settings in the address, and loads nothing. */
  update(changes: Partial<Pick<Address, 'overrides' | 'rig'>>): void {
    const address = (this.address = { ...this.address, ...changes });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      history.replaceState(null, '', formatAddress(address) + location.hash);
    }, ADDRESS_DELAY_MS);
    this.changed();
  }
}
