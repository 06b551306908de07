/** The set-up tasks, each on one slot. */
import { flashBoard, STAGE_WORDS } from '../hapkit/flash/flash.ts';
import { loadFirmware } from '../hapkit/flash/image.ts';
import { Haply } from '../haply/haply.ts';
import { calibrate } from '../hapkit/setup/calibrate.ts';
import { diagnose } from '../hapkit/setup/doctor.ts';
import type { Finding, Guide } from '../setup/guide.ts';
import { identify } from '../hapkit/setup/identify.ts';
import { rezero } from '../hapkit/setup/rezero.ts';
import type { TaskName } from './messages.ts';
import type { DeviceConnection } from './device-connection.ts';

interface Recentrable {
  recentre(): void;
}

function recentrable({ device }: DeviceConnection): Recentrable | undefined {
  return device && 'recentre' in device ? (device as Recentrable) : undefined;
}

export function tasksFor(slot: DeviceConnection): TaskName[] {
  const { board, state, source } = slot;
  if (state === 'busy' || state === 'connecting' || state === 'lost') return [];
  if (board)
    return [
      ...(board.settings.calibrated ? (['zero', 'identify'] as const) : []),
      'calibrate',
      'doctor',
      'flash',
    ];
  if (recentrable(slot) || slot.device instanceof Haply) return ['zero'];
  return source.port && !slot.device ? ['flash'] : [];
}

export function runTask(name: TaskName, slot: DeviceConnection, guide: Guide): Promise<Finding[]> {
  return slot.occupy(async () => {
    const { board } = slot;
    if (name === 'flash') return flash(slot, guide);
    if (board) return { calibrate, zero: rezero, doctor: diagnose, identify }[name](board, guide);
    if (slot.device instanceof Haply) return slot.device.setZero(guide);
    await guide.ask({ id: 'hold-centre', text: 'Hold each handle at its centre.' });
    const device = recentrable(slot);
    if (!device) throw new Error(`${slot.name} is not connected`);
    slot.device?.read();
    device.recentre();
    return [{ id: 'zeroed', level: 'good', text: 'The zero is set.' }];
  });
}

async function flash(slot: DeviceConnection, guide: Guide): Promise<Finding[]> {
  const { port } = slot.source;
  if (!port) throw new Error(`${slot.name} has no serial port`);
  const image = await loadFirmware();
  await slot.release();
  try {
    const { found, written } = await flashBoard(port, image, {
      onProgress: ({ stage, done }) => guide.say(`${STAGE_WORDS[stage]}…`, done),
      confirm: async (contents) =>
        contents === 'other' ? mayReplace(guide) : contents === 'blank',
    });
    if (!written && found !== 'same') {
      return [{ id: 'kept', level: 'warning', text: 'The sketch was kept.' }];
    }
    slot.source = { ...slot.source, open: undefined };
    const text = written ? 'The firmware is written, and reads back right.' : 'It is up to date.';
    return [{ id: 'flashed', level: 'good', text }];
  } finally {
    guide.say('Waiting for the board to start…');
    await slot.reopen();
  }
}

async function mayReplace(guide: Guide): Promise<boolean> {
  const answer = await guide.ask({
    id: 'replace-sketch',
    text: 'This board holds another sketch or firmware version, and no copy of it is kept.',
    choices: [
      { id: 'keep', label: 'Keep it' },
      { id: 'replace', label: 'Replace it' },
    ],
    offered: 'keep',
  });
  return answer === 'replace';
}
