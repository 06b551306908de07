import type { Finding, Guide } from '../setup/guide.ts';
import type { SerialPortRef } from '../transport/link.ts';
import { flashBoard, STAGE_WORDS } from './flash/flash.ts';
import { loadFirmware } from './flash/image.ts';

/** Flashes the shipped firmware, and asks before it replaces a sketch. */
export async function flashWithGuide(
  port: SerialPortRef,
  guide: Guide,
): Promise<{ installed: boolean; findings: Finding[] }> {
  const { found, written } = await flashBoard(port, await loadFirmware(), {
    onProgress: ({ stage, done }) => guide.say(`${STAGE_WORDS[stage]}…`, done),
    confirm: async (contents) => (contents === 'other' ? mayReplace(guide) : contents === 'blank'),
  });
  if (!written && found !== 'same') {
    const text = 'The sketch was kept.';
    return { installed: false, findings: [{ id: 'kept', level: 'warning', text }] };
  }
  const text = written ? 'The firmware is written, and reads back right.' : 'It is up to date.';
  return { installed: true, findings: [{ id: 'flashed', level: 'good', text }] };
}

async function mayReplace(guide: Guide): Promise<boolean> {
  const answer = await guide.ask({
    id: 'replace-sketch',
    text:
      'This board holds another sketch or firmware version, and no copy of it is kept. ' +
      "A Tactum board's name, role and calibration stay.",
    choices: [
      { id: 'keep', label: 'Keep it' },
      { id: 'replace', label: 'Replace it' },
    ],
    offered: 'keep',
  });
  return answer === 'replace';
}
