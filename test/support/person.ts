/** A simulated person at a simulated kit. Nothing here needs Node, so a page can bundle it. */
import { RAIL } from '../../src/devices/hapkit/simulation/hapkit-model.ts';
import { HANDS } from '../../src/devices/plant/mechanics.ts';

/** A hand aims this far past a stop, and so presses on it, m. */
const PRESS_M = 0.003;
const RAIL_END_M = RAIL.handle.travel / 2 + PRESS_M;
const SPEED = { handle: 0.35, rail: 1.5, slowly: 0.15 };
const STEP_MS = 10;

/**
 * It is a Guide. To drive it step by step, call `respond` with each prompt's id, and then give the
 * answer; an empty one means "go on", or "take what is offered".
 */
export class SimulatedPerson {
  /** Every prompt and every message so far. */
  readonly asked = [];
  readonly said = [];
  readonly stopKey = new AbortController();
  readonly signal = this.stopKey.signal;

  /**
   * @param port An `emulatedPort` or a `twinPort`, in virtual or real time.
   * @param answers By prompt id, such as `{ role: 'wheel' }`. A function takes the place of all
   *   that the person would do at that prompt, is given the person, and may return the answer.
   */
  constructor(
    readonly port,
    private readonly answers = {},
  ) {}

  async ask(prompt) {
    this.signal.throwIfAborted();
    this.asked.push(prompt);
    const answer = await this.respond(prompt.id);
    this.signal.throwIfAborted();
    return answer || (prompt.offered ?? prompt.assumed ?? prompt.typed ?? '');
  }

  say(text) {
    this.said.push(text);
  }

  async respond(id): Promise<string> {
    const given = this.answers[id];
    if (typeof given === 'function') return (await given(this)) ?? '';
    const usual = await this.act(id);
    return given ?? usual ?? '';
  }

  /** Takes the handle or the rail to a position, m, and holds it there. */
  async move(part: 'handle' | 'rail', position, speed = SPEED[part]) {
    const { kit } = this.port;
    if (part === 'handle') kit.grip(HANDS.firm);
    Object.assign(kit.goal, { [part]: position, speed });
    for (let waited = 0; waited < 2000; waited += STEP_MS) {
      await this.wait(STEP_MS);
      const { aim, velocity } = kit[part];
      const hasArrived = Math.abs(aim - position) < 1e-6 && velocity === 0;
      if (hasArrived || (part === 'handle' && kit.stuck)) return;
    }
  }

  async letGoAt(position) {
    await this.move('handle', position);
    this.port.kit.grip(HANDS.none);
  }

  /** A port in real time moves only when it is read, and nobody reads it during a prompt. */
  async wait(ms) {
    const { port } = this;
    const endMs = port.kit.timeMs + ms;
    await port.clock.sleep(ms);
    port.advance(endMs - port.kit.timeMs);
  }

  private async act(id) {
    const { stuck, options } = this.port.kit;
    const stop = (options.travel ?? options.handle.travel) / 2 + PRESS_M;
    switch (id) {
      case 'hold-negative':
        return this.move('handle', -stop, SPEED.slowly);
      case 'hold-positive':
        return this.move('handle', stop, SPEED.slowly);
      case 'hold-centre':
        return this.move('handle', 0);
      case 'let-go':
        return this.letGoAt(0);
      case 'rail-left':
        return this.move('rail', -RAIL_END_M);
      case 'rail-right':
        return this.move('rail', RAIL_END_M);
      case 'did-it-move':
        return stuck ? 'stuck' : 'moved';
      case 'is-it-free':
        return stuck ? 'stuck' : 'free';
      case 'parts':
        return options.encoder === 'handle' ? 'no' : undefined;
      case 'sensor':
        return options.encoder === 'handle' ? 'encoder' : 'magnetic';
    }
  }
}
