import { SentFiles } from '../../recording/sent-files.ts';
import type { Connect } from './host-connection.ts';

/** Every change sends all of the parameters, so this leaves out files that the host has. */
export function sendFilesOnce(connect: Connect): Connect {
  return (listener) => {
    let sent = new SentFiles({});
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
      if (message.type === 'open') [opening, sent] = [message.id, new SentFiles(message.overrides)];
      const isOpen = opening === undefined;
      if (!isOpen || message.type !== 'command' || message.command.type !== 'params') {
        return send(message);
      }
      send({ ...message, command: sent.strip(message.command) });
      // A host keeps only a parameter's last few files, so only the newest is counted on.
      sent = new SentFiles(message.command.overrides);
    };
  };
}
