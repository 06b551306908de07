import { InputError, messageOf } from '../../core/errors.ts';
import { PortError, type PortProblem } from '../transport/link.ts';
import { cancelled } from './setup-error.ts';
import type { Finding } from './guide.ts';

const PORT_IDS: Record<PortProblem, string> = {
  unsupported: 'no-web-serial',
  cancelled: 'chooser-cancelled',
  missing: 'port-missing',
  busy: 'port-busy',
  forbidden: 'port-forbidden',
  lost: 'port-lost',
};

/** Whatever opening a port, connecting or a set-up task threw, with what to do about it. */
export function explain(thrown: unknown): Finding {
  // A driver's own errors explain themselves.
  if (thrown instanceof Error && 'finding' in thrown) return thrown.finding as Finding;
  if (thrown instanceof Error && thrown.name === 'AbortError') return cancelled().finding;
  const found = (id: string, text: string): Finding => ({ id, level: 'problem', text });
  if (thrown instanceof PortError) {
    const lacksPackage =
      thrown.problem === 'unsupported' && thrown.message.includes('"serialport"');
    return found(lacksPackage ? 'no-serial-package' : PORT_IDS[thrown.problem], thrown.message);
  }
  const id = thrown instanceof InputError ? 'bad-input' : 'unexpected';
  return found(id, sentence(messageOf(thrown)));
}

/** A port's name keeps its case. */
export function sentence(message: string): string {
  const capital = message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.?!]$/.test(capital) || capital.includes('\n') ? capital : `${capital}.`;
}
