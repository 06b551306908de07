import type { FromLoop } from '../library/link.ts';
import { keepHidDevicesOpen, stopHidDevices } from './hid-devices.ts';

export interface WorkerListener<Message> {
  receive(message: Message): void;
  /** The worker is gone, and says no more. */
  lose(reason: string): void;
}

/**
 * The window's end of a worker that owns devices. A wheel keeps its last force, so the window ends
 * that wherever the worker cannot. It returns the function that ends the worker.
 */
export function watchWorker<Message extends FromLoop>(
  worker: Worker,
  listener: WorkerListener<Message>,
): () => void {
  let hadDevices = false;
  const stopWheels = (): void => void (hadDevices && stopHidDevices());
  const end = (): void => {
    worker.terminate();
    stopWheels();
    hadDevices = false;
    removeEventListener('pagehide', stopWheels);
  };
  addEventListener('pagehide', stopWheels);
  worker.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data.type === 'opened' && data.real) {
      hadDevices = true;
      void keepHidDevicesOpen();
    }
    listener.receive(data);
  };
  worker.onerror = ({ message }) => {
    end();
    listener.lose(`The engine stopped: ${message || 'it did not load'}. Reload the page.`);
  };
  return end;
}
