import { READING } from '../../../core/device.ts';
import type { Finding } from '../../setup/guide.ts';
import { USB_TIMER_ADVICE } from '../../transport/usb-timer.ts';
import type { Board } from '../driver/board.ts';
import { SLOW_USB_TIMER } from '../driver/warnings.ts';
import type { Probe } from './probe.ts';
import { median } from '../../../core/statistics.ts';

export interface LinkCheck {
  /** From sending a command to acting on a reading that follows it, s. */
  readonly delay: number;
  readonly findings: Finding[];
}

/** Readings that come every 2 ms are under 1 ms old at the median, and under a 16 ms timer 8. */
const SLOW_AGE_S = 0.003;
const SLOW_DELAY_S = 0.025;

/** Times the link, and counts damaged frames each way, with the motor off. */
export async function checkLink(probe: Probe, durationMs: number): Promise<LinkCheck> {
  const { board } = probe;
  const { status } = board;
  await probe.catchUp();
  // The first round trips began before the pause for a person.
  await probe.sample();
  const before = { toHost: board.rejectedFrames, toBoard: status.rejectedFrames };
  const ages: number[] = [];
  const delays: number[] = [];
  await probe.run((elapsedMs) => {
    const age = board.handle.reading[READING.age];
    ages.push(age);
    if (board.roundTrip >= 0) delays.push(board.roundTrip + age);
    return elapsedMs >= durationMs && delays.length > 0;
  });
  const delay = median(delays);
  const damaged =
    board.rejectedFrames - before.toHost + ((status.rejectedFrames - before.toBoard) & 255);
  const findings = [timing(board, delay, median(ages))];
  if (damaged > 0) {
    findings.push({
      id: 'damaged-frames',
      level: 'warning',
      text:
        `Damaged frames were dropped: ${damaged} in ${durationMs / 1000} s. Try a shorter USB ` +
        'cable with no hub, and keep it away from the motor leads.',
    });
  }
  return { delay, findings };
}

/**
 * Gives the advice about a slow USB timer while it can still be taken, before any push. Returns the
 * findings without that advice, so that it is read once.
 */
export async function adviseOnLink(probe: Probe, findings: Finding[]): Promise<Finding[]> {
  const advice = findings.find(({ id }) => id === SLOW_USB_TIMER.id);
  if (!advice) return findings;
  await probe.ask({ id: advice.id, text: `${advice.text} You can also go on as it is.` });
  const text = advice.text.replace(USB_TIMER_ADVICE, '').trim();
  return findings.map((each) => (each === advice ? { ...advice, text } : each));
}

function timing(board: Board, delay: number, age: number): Finding {
  const took = `The link's round trip takes ${(1000 * delay).toFixed(1)} ms.`;
  if (age > SLOW_AGE_S || board.warnings.includes(SLOW_USB_TIMER)) {
    return { ...SLOW_USB_TIMER, text: `${took} ${SLOW_USB_TIMER.text}` };
  }
  if (delay > SLOW_DELAY_S) {
    const remedy = 'Scenes will lag. Close other busy programs, and plug the board in with no hub.';
    return { id: 'slow-link', level: 'warning', text: `${took} ${remedy}` };
  }
  return { id: 'link', level: 'good', text: took };
}
