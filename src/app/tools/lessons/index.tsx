import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Panel } from '../../components/layout/panel.tsx';
import { matchName, unknownName } from '../../../core/errors.ts';
import { formatAddress } from '../../shell/address.ts';
import { DevicePanel } from '../../components/devices/device-panel.tsx';
import { HowToPanel } from '../../components/stage/how-to.tsx';
import { Plots } from '../../components/stage/plots.tsx';
import { Stage, type StageProps } from '../../components/stage/stage.tsx';
import type { Parts } from '../../shell/page.ts';
import { LESSONS } from './lessons.ts';
import { Worksheet } from './worksheet.tsx';
import './lessons.css';

const NAMES = LESSONS.map(({ name }) => name);

/** The stack scene, with a worksheet in place of its parameters. */
export default function Lessons(parts: StageProps & Parts<'devices'>): JSX.Element {
  const { router, current, run, game, devices } = parts;
  const { address } = router;
  const { shown } = current;
  const asked = address.toolOptions?.lesson ?? NAMES[0];
  const name = matchName(asked, NAMES);
  const lesson = LESSONS[NAMES.indexOf(name ?? NAMES[0])];
  const onStack = address.scene === 'stack';
  useEffect(() => {
    if (onStack) return;
    const search = formatAddress({ ...address, scene: 'stack', overrides: {} });
    history.replaceState(null, '', search);
    void router.open(search);
  }, [onStack]);
  const open = (next: string): void => {
    router.goTo({ scene: 'stack', tool: address.tool, toolOptions: { lesson: next } });
  };
  return (
    <>
      <main class="lesson-stage">
        <Stage {...parts} />
        <Plots history={run.history} />
      </main>
      <Panel label="Lesson" icon="lesson" openAtFirst>
        <nav class="lesson-tabs" aria-label="Lessons">
          {LESSONS.map((each) => (
            <button
              key={each.name}
              aria-current={each === lesson ? 'step' : undefined}
              onClick={() => open(each.name)}
            >
              {each.title}
            </button>
          ))}
        </nav>
        {name === undefined && <p class="problem">{unknownName('lesson', asked, NAMES)}</p>}
        {onStack && (
          <Worksheet
            key={lesson.name}
            router={router}
            current={current}
            run={run}
            game={game}
            lesson={lesson}
          />
        )}
        {shown && <HowToPanel shown={shown} opened={run.opened} />}
        {shown && <DevicePanel current={current} run={run} devices={devices} />}
      </Panel>
    </>
  );
}
