import { hasLargeFile, withoutKnownFiles } from '../../core/file-values.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Connect } from './host-connection.ts';

/** Every change sends all of the parameters, so this leaves out files that the host has. */
export function sendFilesOnce(connect: Connect): Connect {
  return (listener) => {
    /** A host keeps only a parameter's last few files, so only the newest is counted on. */
    let held: ParamOverrides = {};
    /** While a host opens a scene it drops what is sent, so nothing more counts as sent. */
    let opening: number | undefined;
    const send = connect({
      lose: (reason) => listener.lose(reason),
      receive: (message) => {
        if (message.type === 'opened' && message.id === opening) opening = undefined;
        listener.receive(message);
      },
    });
    return (message) => {
      let sent: ParamOverrides = {};
      if (message.type === 'open') {
        opening = message.id;
        sent = held = message.overrides;
      } else if (message.type === 'command' && message.command.type === 'params') {
        const { overrides } = message.command;
        sent = withoutKnownFiles(overrides, held);
        if (opening === undefined) held = overrides;
        message = { ...message, command: { ...message.command, overrides: sent } };
      }
      // Taking in a large file holds up the force loop, so the force ends first.
      if (hasLargeFile(sent)) send({ type: 'disarm' });
      send(message);
    };
  };
}
