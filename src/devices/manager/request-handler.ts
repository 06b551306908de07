import { InputError, unknownName } from '../../core/errors.ts';
import type { TaskName, Transport } from '../driver.ts';
import { driversOn } from '../drivers.ts';
import { explain } from '../setup/explain.ts';
import type { Finding } from '../setup/guide.ts';
import type { DeviceRequest, DevicesView, ConnectionView } from './messages.ts';
import type { DeviceManager } from './device-manager.ts';
import { RemoteGuide } from './remote-guide.ts';
import { hostedSource, serialOpener } from './source.ts';
import type { DeviceConnection } from './device-connection.ts';
import { runTask, tasksFor } from './tasks.ts';

/** Answers a page's requests about a device manager, and runs one set-up task at a time. */
export class DeviceRequestHandler {
  private guide: RemoteGuide | undefined;

  constructor(
    private readonly manager: DeviceManager,
    private readonly send: (view: DevicesView) => void,
    private readonly transports: readonly Transport[] = [],
  ) {
    manager.onChange = this.report;
  }

  /** Never rejects. A request that no longer fits the state of things is ignored. */
  async receive(request: DeviceRequest): Promise<void> {
    const connection = this.manager.connections.find(
      ({ key }) => 'key' in request && key === request.key,
    );
    try {
      await this.perform(request, connection);
    } catch (thrown) {
      if (this.busy) return;
      this.guide = new RemoteGuide('doctor', connection?.name ?? 'Devices', this.report);
      this.guide.end([explain(thrown)]);
    }
  }

  /** The stop key ends a task that can move a motor. Flashing cannot, and is best not cut short. */
  stop(): void {
    if (this.guide?.view.name !== 'flash') this.guide?.cancel();
  }

  /** The page has gone, so nobody is left to answer a task or to end a rest. */
  abandon(): void {
    this.manager.rest(false);
    this.guide?.cancel();
  }

  private get busy(): boolean {
    return this.guide?.ended === false;
  }

  private async perform(
    request: DeviceRequest,
    connection: DeviceConnection | undefined,
  ): Promise<void> {
    const { action } = request;
    if (action === 'scan') {
      this.report();
      await this.manager.scan(true);
    } else if (action === 'rest') this.manager.rest(request.resting === true);
    else if (action === 'connect') await this.connectTo(request.driver, request.address);
    else if (action === 'join') this.manager.join(request.linkage);
    else if (action === 'answer') this.guide?.answer(request.serial, request.answer);
    else if (action === 'dismiss') {
      this.guide?.cancel();
      if (!this.busy) this.guide = undefined;
      this.report();
    } else if (!connection || connection.state === 'busy') return;
    else if (action === 'remove') await this.manager.remove(connection);
    else if (action === 'retry') await connection.connect();
    else if (action === 'driver') {
      const drivers = driversOn('serial');
      const driver = drivers.find(({ id }) => id === request.driver);
      const names = drivers.map(({ id }) => id);
      if (!driver) throw new InputError(unknownName('driver', String(request.driver), names));
      connection.source = {
        ...connection.source,
        opener: await serialOpener(driver, request.options),
      };
      await connection.connect();
    } else if (!this.busy && tasksFor(connection).includes(action))
      await this.run(action, connection);
  }

  private async connectTo(id: string, address: string): Promise<void> {
    const driver = driversOn('hosted').find((each) => each.id === id);
    if (!driver || !this.transports.includes('hosted')) return;
    await this.manager.add(hostedSource(driver, address));
  }

  private async run(name: TaskName, connection: DeviceConnection): Promise<void> {
    const guide = (this.guide = new RemoteGuide(name, connection.name, this.report));
    const stopped = (thrown: unknown): Finding[] => [explain(thrown)];
    guide.end(await runTask(name, connection, guide).catch(stopped));
  }

  private readonly report = (): void => {
    const { connections, lineUp, resting, touches, linkage } = this.manager;
    const task = this.guide?.view;
    const { transports } = this;
    this.send({
      type: 'dock',
      slots: connections.map(viewOf),
      task,
      transports,
      lineUp,
      resting,
      touches,
      linkage,
    });
  };
}

function viewOf(connection: DeviceConnection): ConnectionView {
  const { key, name, state, problem, missed, lacksWatchdog, device, source } = connection;
  return {
    key,
    name,
    role: device?.role,
    state,
    problem,
    missed,
    lacksWatchdog,
    warnings: device?.warnings ?? [],
    sensors: connection.sensors,
    tasks: tasksFor(connection),
    takesDriver: state === 'failed' && source.port !== undefined,
  };
}
