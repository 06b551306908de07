import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { labelOf } from '../../core/params.ts';
import { LAB_NAMES, SCENE_NAMES } from '../../scenes/index.ts';
import type { Parts } from '../shell/page.ts';
import { TOOL_NAMES, TOOLS } from '../shell/tool-list.ts';
import { HelpLink } from './help-link.tsx';

/** The games, then a menu of the labs and one of the tools. */
export function Picker({ router, arming }: Parts<'router' | 'arming'>): JSX.Element {
  const { scene, tool } = router.address;
  const sceneButton = (name: string): JSX.Element => (
    <button
      key={name}
      aria-current={name === scene && !tool ? 'page' : undefined}
      onClick={() => router.chooseScene(name)}
    >
      {labelOf(name)}
    </button>
  );
  return (
    <nav aria-label="Scenes and tools">
      {SCENE_NAMES.filter((name) => !LAB_NAMES.includes(name)).map(sceneButton)}
      <Menu label="Labs" current={!tool && LAB_NAMES.includes(scene)}>
        {LAB_NAMES.map(sceneButton)}
      </Menu>
      <Menu label="Tools" current={tool !== undefined}>
        {TOOL_NAMES.map((name) => (
          <button
            key={name}
            aria-current={name === tool ? 'page' : undefined}
            onClick={() =>
              router.goTo({
                ...(scene ? router.address : { scene }),
                tool: name,
                toolOptions: undefined,
              })
            }
          >
            {TOOLS[name].label} <small>{TOOLS[name].summary}</small>
          </button>
        ))}
      </Menu>
      <HelpLink stopForce={() => arming.stop()} />
    </nav>
  );
}

function Menu(props: {
  label: string;
  current: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const close = (event: Event): void => {
      const { current } = menu;
      const isOwnToggle = event.target === current?.firstElementChild && event.type === 'click';
      const isOtherKey = event instanceof KeyboardEvent && event.key !== 'Escape';
      if (current && !isOwnToggle && !isOtherKey) current.open = false;
    };
    const listening = new AbortController();
    for (const type of ['click', 'keydown']) addEventListener(type, close, listening);
    return () => listening.abort();
  }, []);
  return (
    <details class="menu" ref={menu}>
      <summary class={props.current ? 'current' : undefined}>{props.label}</summary>
      <div>{props.children}</div>
    </details>
  );
}
