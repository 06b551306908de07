/** Each way a port can fail, in words that say what to do. Node and the page share them. */
import { PortError } from './link.ts';

const CLOSE_OTHERS = 'Close any serial monitor, Arduino IDE, or other Tactum tab or command';
const JOIN_GROUP =
  'On Linux, run "sudo usermod -aG dialout $USER" (the group is uucp on Arch), then log out and in';

export function noWebSerial(): PortError {
  return new PortError(
    'unsupported',
    'This browser has no Web Serial here. Use Chrome, Edge or Firefox 153 or later on a computer, ' +
      'at a localhost or https address, or run "tactum serve --device PORT".',
  );
}

export function noSerialPackage(cause: string): PortError {
  return new PortError(
    'unsupported',
    `The optional package "serialport" could not be loaded (${cause}). Install it with ` +
      '"npm install serialport", or connect from the page in Chrome, Edge or Firefox.',
  );
}

export function chooserCancelled(): PortError {
  return new PortError(
    'cancelled',
    'No port was chosen. If the list was empty, plug the board in with a USB cable that carries ' +
      'data, and try again.',
  );
}

export function chooserForbidden(): PortError {
  return new PortError(
    'forbidden',
    'The browser does not let this page ask for a serial port. Open the page in its own tab, ' +
      'allow serial ports in its site settings, and click the button again.',
  );
}

export function portMissing(name: string, why = 'was not found'): PortError {
  return new PortError(
    'missing',
    `${name} ${why}. Check the port's name, and that the board is plugged in with a USB cable ` +
      'that carries data.',
  );
}

export function portBusy(name: string): PortError {
  return new PortError('busy', `${name} is in use. ${CLOSE_OTHERS}, and try again.`);
}

export function portForbidden(name: string): PortError {
  return new PortError('forbidden', `You are not allowed to open ${name}. ${JOIN_GROUP}.`);
}

/** A browser gives the same error for both. */
export function portBusyOrForbidden(name: string): PortError {
  return new PortError(
    'busy',
    `${name} is in use, or you are not allowed to open it. ${CLOSE_OTHERS}. ${JOIN_GROUP}.`,
  );
}

export function portLost(name: string): PortError {
  return new PortError('lost', `${name} was disconnected. Check its USB cable, and connect again.`);
}

export function portClosed(name: string): PortError {
  return new PortError('lost', `${name} has been closed. Connect again.`);
}
