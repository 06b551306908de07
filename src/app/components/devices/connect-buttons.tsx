import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { explain } from '../../../devices/setup/explain.ts';
import type { Finding } from '../../../devices/setup/guide.ts';
import { nodeHostToken } from '../../client/host-connection.ts';
import type { Parts } from '../../shell/page.ts';
import { ADDRESS_LABEL, choosers, services } from '../../../runtime/browser/device-choices.ts';
import { FindingLine } from './finding-line.tsx';

export function ConnectButtons({ devices }: Parts<'devices'>): JSX.Element {
  const [problem, setProblem] = useState<Finding>();
  const connect = async (choose?: () => Promise<unknown>): Promise<void> => {
    try {
      setProblem(undefined);
      await choose?.();
      devices.request({ action: 'scan' });
    } catch (thrown) {
      setProblem(explain(thrown));
    }
  };
  return (
    <div class="connect">
      <div class="choices">
        {nodeHostToken() === undefined ? (
          choosers(devices).map(({ label, choose }) => (
            <button key={label} onClick={() => void connect(choose)}>
              {label}
            </button>
          ))
        ) : (
          <button onClick={() => void connect()}>Look for devices</button>
        )}
      </div>
      {services(devices).map(({ label, address, requestFor }) => (
        <details key={label} class="driver-choice">
          <summary>{label}</summary>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              try {
                devices.request(
                  requestFor(new FormData(event.currentTarget).get('address') as string),
                );
                setProblem(undefined);
              } catch (thrown) {
                setProblem(explain(thrown));
              }
            }}
          >
            <label>
              {ADDRESS_LABEL}
              <input type="text" name="address" defaultValue={address} spellcheck={false} />
            </label>
            <div class="choices">
              <button>Connect</button>
            </div>
          </form>
        </details>
      ))}
      {problem && <FindingLine finding={problem} />}
    </div>
  );
}
