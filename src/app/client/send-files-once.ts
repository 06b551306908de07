import { withoutSentData } from '../../core/file-values.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Connect } from './host-connection.ts';

/** Every change sends all of the parameters, so this leaves out files that the host has. */
export function sendFilesOnce(connect: Connect): Connect {
  return (listener) => {
    let sent: ParamOverrides = {};
    /** While a host opens a scene it drops what is sent, so nothing counts as sent. */
    let opening: number | undefined;
    const send = connect({
      lose: (reason) => listener.lose(reason),
      receive: (message) => {
        if (message.type === 'opened' && message.id === opening) opening = undefined;
        listener.receive(message);
      },
    });
    return (message) => {
      if (message.type === 'open') [opening, sent] = [message.id, message.overrides];
      if (
        message.type !== 'command' ||
        message.command.type !== 'params' ||
        opening !== undefined
      ) {
        send(message);
        return;
      }
      const { overrides } = message.command;
      send({
        ...message,
        command: { ...message.command, overrides: withoutSentData(overrides, sent) },
      });
      sent = overrides;
    };
  };
}
