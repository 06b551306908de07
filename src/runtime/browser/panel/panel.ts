import { InputError, quote } from '../../../core/errors.ts';
import type { ConnectionView, DevicesView, TaskView } from '../../../devices/manager/messages.ts';
import { explain } from '../../../devices/setup/explain.ts';
import { LoopClient } from '../../library/loop-client.ts';
import type * as declared from '../../node/index.ts';
import { ADDRESS_LABEL, choosers, services } from '../device-choices.ts';
import { hasRealDevices } from '../start-loop.ts';
import { connectionCard, taskCard, type Send } from './device-cards.ts';
import { button, element, findingLine, row, Section } from './elements.ts';
import { STYLE } from './style.ts';

const TAKEN = 'Another simulation in this page has the real devices, until it is closed.';
const UNFIT = 'No connected device fits these controls, so a simulated one plays instead.';

export const showPanel: typeof declared.showPanel = (live, parent) => {
  if (!(live instanceof LoopClient)) {
    throw new InputError('showPanel needs what startSimulation or startHaptics gives, awaited');
  }
  if (parent !== undefined && typeof parent?.appendChild !== 'function') {
    throw new InputError(`parent is ${quote(parent)}, but must be an element of the page`);
  }
  const host = document.createElement('tactum-panel');
  host.toggleAttribute('floating', parent === undefined);
  const root = host.attachShadow({ mode: 'open' });
  // A policy against inline styles allows a sheet that is made like this.
  root.adoptedStyleSheets = [new CSSStyleSheet()];
  root.adoptedStyleSheets[0].replaceSync(STYLE);
  const panel = new Panel(live);
  root.append(panel.node);
  ((parent as Element | undefined) ?? document.body).appendChild(host);
  const show = (): void => (live.isClosed ? remove() : panel.show());
  const forget = live.observe(show);
  const remove = (): void => {
    forget();
    host.remove();
  };
  show();
  return remove;
};

class Panel {
  readonly node: HTMLElement;

  private readonly send: Send = (request) => this.live.send(request);
  private readonly arm = button('Turn force on', () => this.turnOn(), 'primary');
  private readonly status = new Section((text: string) => [text]);
  private readonly fault = new Section((text?: string) => [
    text && findingLine({ level: 'problem', text }),
  ]);
  private readonly warnings = new Section((texts: readonly string[]) =>
    texts.map((text) => findingLine({ level: 'warning', text })),
  );
  private readonly task = new Section((task?: TaskView) => [task && taskCard(task, this.send)]);
  private readonly connect = new Section((offer: Pick<DevicesView, 'transports'> | false) =>
    offer ? this.connectButtons(offer) : [element('p', {}, TAKEN)],
  );
  private readonly cards = new Map<number, Section<ConnectionView>>();
  private readonly cardList = element('div', { className: 'section' });
  private readonly summary = element('summary', {}, 'Devices');
  private readonly devices = element(
    'details',
    { open: matchMedia('(min-width: 640px)').matches },
    this.summary,
    this.cardList,
    this.connect.node,
  );
  private view: DevicesView | undefined;

  constructor(private readonly live: LoopClient) {
    const stop = button('Stop (Esc)', () => live.stop(), 'stop');
    stop.onpointerdown = () => live.stop();
    this.status.node.role = 'status';
    this.node = element(
      'section',
      { ariaLabel: 'Force feedback' },
      element('header', {}, row(this.arm, stop), this.status.node),
      // Warnings come and go, so they are last, where they move no button.
      ...[this.fault.node, this.task.node, this.devices, this.warnings.node],
    );
    // What is typed here is not for the page's game. Esc is caught before this.
    this.node.onkeydown = (event) => {
      if ((event.target as Element).closest('form')) event.stopPropagation();
    };
  }

  show(): void {
    const { armed, real, fault, warnings, isConnected, isOpen, devicesView: view } = this.live;
    const isSimulated = isOpen && !real;
    // Unlike `disabled`, this leaves the keyboard's focus where it is.
    const ariaDisabled = String(armed || !isOpen);
    if (this.arm.ariaDisabled !== ariaDisabled) this.arm.ariaDisabled = ariaDisabled;
    this.status.show(`Force ${armed ? 'on' : 'off'}${isSimulated ? ' · Simulated' : ''}`);
    this.fault.show(fault);
    const isUnfit = isSimulated && view?.slots.some(({ state }) => state === 'ready');
    this.warnings.show(isUnfit ? [UNFIT, ...warnings] : warnings);
    this.connect.show(hasRealDevices(this.live) && { transports: view?.transports });
    if (!isConnected) this.showDevices({ slots: [] });
    else if (view && view !== this.view) this.showDevices((this.view = view));
  }

  /** With the focus left here, a game's Space or Enter would undo the next stop. */
  private turnOn(): void {
    this.arm.blur();
    this.live.arm();
  }

  private showDevices({ slots: connections, task }: Pick<DevicesView, 'slots' | 'task'>): void {
    const hadFocus = this.node.matches(':focus-within');
    for (const [key, card] of this.cards) {
      if (connections.some((connection) => connection.key === key)) continue;
      card.node.remove();
      this.cards.delete(key);
    }
    for (const connection of connections) {
      const card =
        this.cards.get(connection.key) ?? new Section((it) => [connectionCard(it, this.send)]);
      this.cards.set(connection.key, card);
      if (!card.node.parentNode) this.cardList.append(card.node);
      // Drawing a card again for each new reading would lose the clicks on it.
      const isDrawn = card.show({ ...connection, sensors: undefined });
      if (isDrawn && connection.state !== 'ready') this.devices.open = true;
    }
    this.devices.hidden = task !== undefined || !this.live.isConnected;
    this.showTask(task);
    // A button that has gone would send the keyboard back to the start of the page.
    if (hadFocus && !this.node.matches(':focus-within')) this.summary.focus();
  }

  private showTask(task: TaskView | undefined): void {
    const { node } = this.task;
    // Progress alone does not draw it again, which would lose a click on Cancel.
    if (this.task.show(task && { ...task, progress: undefined })) {
      // One hand is on the handle, so Enter alone must go on. With no prompt it must do nothing.
      const next = node.querySelector<HTMLElement>('input, .primary') ?? node.querySelector('form');
      next?.focus();
    }
    const bar = node.querySelector('progress');
    if (bar && task?.progress !== undefined) bar.value = task.progress;
  }

  private connectButtons(offer: Pick<DevicesView, 'transports'>): HTMLElement[] {
    const problem = element('div', { className: 'section' });
    const connect = async (choose: () => Promise<unknown>): Promise<void> => {
      try {
        problem.replaceChildren();
        await choose();
        this.send({ type: 'dock', action: 'scan' });
      } catch (thrown) {
        problem.replaceChildren(findingLine(explain(thrown)));
      }
    };
    const buttons = choosers(offer).map(({ label, choose }) =>
      button(label, () => void connect(choose)),
    );
    const forms = services(offer).map(({ label, address, requestFor }) => {
      const input = element('input', { value: address, spellcheck: false });
      const onsubmit = (event: Event): void => {
        event.preventDefault();
        try {
          this.send(requestFor(input.value));
          problem.replaceChildren();
        } catch (thrown) {
          problem.replaceChildren(findingLine(explain(thrown)));
        }
      };
      const fields = [
        element('label', {}, ADDRESS_LABEL, input),
        row(element('button', {}, 'Connect')),
      ];
      const form = element('form', { className: 'section', onsubmit }, ...fields);
      return element('details', {}, element('summary', {}, label), form);
    });
    return [row(...buttons), ...forms, problem];
  }
}
