// Prints the table of devices for docs/reference/devices.md, from the list of drivers.
import { fileURLToPath } from 'node:url';
import type { Driver } from '../src/devices/driver.ts';
import { DRIVERS } from '../src/devices/drivers.ts';
import { VIRTUAL_RIGS } from '../src/devices/index.ts';

const IN_THE_PAGE = { serial: 'Web Serial', hid: 'WebHID', native: '', hosted: 'WebSocket' };

function flagOf(driver: Driver): string {
  if (driver.transport !== 'serial') return driver.transport === 'hid' ? '' : `\`${driver.id}\``;
  return driver.options ? `\`PORT=${driver.options.models[0].id}\`` : 'a port, or `usb`';
}

export function deviceTable(): string {
  const rows = [
    ['Device', 'In the page', '`--device`', 'Tested against'],
    ['---', '---', '---', '---'],
    ...VIRTUAL_RIGS.map(({ id, label, testedAgainst }, index) => {
      return [label, index === 0 ? 'the default' : '', `\`${id}\``, testedAgainst];
    }),
    ...DRIVERS.map((driver) => {
      const { label, manual, transport, testedAgainst } = driver;
      return [`[${label}](${manual})`, IN_THE_PAGE[transport], flagOf(driver), testedAgainst];
    }),
  ];
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(deviceTable());
