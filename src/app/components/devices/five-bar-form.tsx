import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import {
  describeLengths,
  FIVE_BAR_SWITCHES,
  USUAL_LENGTHS,
  USUAL_SPLAY,
  type FiveBarSettings,
} from '../../../devices/linkage/settings.ts';
import type { Parts } from '../../shell/page.ts';
import { FindingLine } from './finding-line.tsx';

const LENGTHS = ['Driven arms, mm', 'Outer arms, mm', 'Between the pivots, mm'];
const SWITCHES: Record<FiveBarSettings['switches'][number], string> = {
  swap: 'Swap left and right',
  'reverse-left': 'The left one counts to the left',
  'reverse-right': 'The right one counts to the left',
};

/** The form's fields as the command line would have them. */
function textOf(form: HTMLFormElement): string {
  const data = new FormData(form);
  const [lengths, splay, switches] = ['length', 'splay', 'switch'].map(
    (name) => data.getAll(name) as string[],
  );
  return [lengths.join('/'), `splay=${splay[0]}`, ...switches].join();
}

/** Lets a person say that two Hapkits are joined as a five-bar, and how. */
export function FiveBarForm({ devices }: Parts<'devices'>): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const { linkage, storedFiveBar } = devices;
  const shown = linkage?.settings ?? storedFiveBar;
  const lengths = (shown ? describeLengths(shown) : USUAL_LENGTHS).split('/');
  const choose = (text: string | undefined): void => {
    try {
      setProblem(devices.chooseFiveBar(text));
    } catch (thrown) {
      setProblem(messageOf(thrown));
    }
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    choose(textOf(event.currentTarget as HTMLFormElement));
  };
  return (
    <details class="driver-choice five-bar">
      <summary>Two Hapkits as a five-bar{linkage && ': joined'}</summary>
      <form onSubmit={submit} key={JSON.stringify(shown)}>
        <small>
          {linkage?.isFixed
            ? 'The command line has set these.'
            : 'They then move one point in a plane. Until both are ready, they are simulated.'}
        </small>
        <fieldset disabled={linkage?.isFixed}>
          {LENGTHS.map((label, index) => (
            <label key={label}>
              {label}
              <input
                type="number"
                step="any"
                name="length"
                defaultValue={lengths[index]}
                required
              />
            </label>
          ))}
          <label>
            Outward lean when centred, °
            <input
              type="number"
              step="any"
              name="splay"
              defaultValue={String(shown?.splay ?? USUAL_SPLAY)}
              required
            />
          </label>
          {FIVE_BAR_SWITCHES.map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                name="switch"
                value={name}
                defaultChecked={shown?.switches.includes(name)}
              />{' '}
              {SWITCHES[name]}
            </label>
          ))}
          <div class="choices">
            <button>{linkage ? 'Apply' : 'Join them'}</button>
            {linkage && (
              <button type="button" onClick={() => choose(undefined)}>
                Separate them
              </button>
            )}
          </div>
        </fieldset>
      </form>
      {problem && <FindingLine finding={{ id: 'bad-input', level: 'problem', text: problem }} />}
    </details>
  );
}
