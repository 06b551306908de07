/** Serial ports in Node. Use them on the main thread: `serialport` aborts the process in a worker. */
import type { SerialPort } from 'serialport';
import { messageOf } from '../../core/errors.ts';
import { PortError, type SerialPortRef } from './link.ts';
import { BindingLink, DescriptorLink } from './node-links.ts';
import { noSerialPackage, portBusy, portForbidden, portMissing } from './port-errors.ts';

export interface UsbPort {
  readonly path: string;
  /** For example: "FTDI 0403:6001 AQ02O6YY". */
  readonly description: string;
}

/** The USB serial ports of this computer, by path. Built-in ports and ptys are left out. */
export async function listUsbPorts(): Promise<UsbPort[]> {
  const binding = await loadBinding();
  const ports = await binding.list().catch((error: unknown) => {
    throw new PortError(
      'missing',
      `The serial ports could not be listed (${messageOf(error)}). Name the port yourself.`,
    );
  });
  return ports
    .filter(({ vendorId }) => vendorId)
    .map(({ path, manufacturer, vendorId, productId, serialNumber }) => ({
      // macOS lists the dial-in name of each port; programs call out through its twin.
      path: path.replace(/^\/dev\/tty\./, '/dev/cu.'),
      description: [manufacturer, `${vendorId}:${productId}`, serialNumber].join(' ').trim(),
    }))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
}

/** The port at a path such as /dev/ttyUSB0 or COM3. */
export function nodePort(path: string, platform = process.platform): SerialPortRef {
  return {
    name: path,
    async open(baud) {
      const binding = await loadBinding();
      // With no least count an empty read gives 0, and not an error, which takes long to make.
      const reads = platform === 'linux' && { vmin: 0 };
      const port = await binding
        .open({ path, baudRate: baud, ...reads })
        .catch((error: unknown) => {
          throw openingError(path, messageOf(error));
        });
      const link = new (platform === 'win32' ? BindingLink : DescriptorLink)(path, baud, port);
      if (platform === 'linux') await link.askForLowLatency();
      return link;
    },
  };
}

/** `serialport` gives no error codes, only the system's words. */
export function openingError(path: string, words: string): PortError {
  const reason = words.replace(path, '');
  // "Access denied" is how Windows says that another program has the port.
  if (/cannot lock|resource busy|access denied/i.test(reason)) return portBusy(path);
  if (/permission denied|not permitted/i.test(reason)) return portForbidden(path);
  if (/no such|not found|not a valid port/i.test(reason)) return portMissing(path);
  if (/inappropriate ioctl|directory/i.test(reason)) {
    return portMissing(path, 'is not a serial port');
  }
  return portMissing(path, `could not be opened (${words})`);
}

async function loadBinding(): Promise<typeof SerialPort.binding> {
  try {
    return (await import('serialport')).SerialPort.binding;
  } catch (error) {
    throw noSerialPackage(messageOf(error).split('\n', 1)[0]);
  }
}
