import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { driversOn } from '../../../devices/drivers.ts';
import { chooseWebPort } from '../../../devices/transport/web-port.ts';
import { explain } from '../../../devices/setup/explain.ts';
import type { Finding } from '../../../devices/setup/guide.ts';
import { nodeHostToken } from '../../client/host-connection.ts';
import type { Parts } from '../../shell/page.ts';
import { chooseHidDevice } from '../../../runtime/browser/hid-devices.ts';
import { FindingLine } from './finding-line.tsx';

/** Only a window may show a chooser. The worker then finds what was chosen, and opens it. */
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
  const hasHid = devices.transports?.includes('hid') ?? true;
  return (
    <div class="connect">
      <div class="choices">
        {nodeHostToken() === undefined ? (
          <>
            <button onClick={() => void connect(chooseWebPort)}>Connect a board</button>
            {driversOn('hid').map((driver) => (
              <button
                key={driver.id}
                onClick={() => void connect(() => chooseHidDevice(driver, hasHid))}
              >
                Connect a {driver.noun}
              </button>
            ))}
          </>
        ) : (
          <button onClick={() => void connect()}>Look for devices</button>
        )}
      </div>
      {problem && <FindingLine finding={problem} />}
    </div>
  );
}
