import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { labelOf } from '../../core/params.ts';
import { LAB_NAMES, SCENE_NAMES } from '../../scenes/index.ts';
import type { Model } from '../model.ts';
import { TOOLS } from '../tools/index.ts';
import { HelpLink } from './help-link.tsx';

/** The games, then a menu of the labs and one of the tools. */
export function Picker({ model }: { model: Model }): JSX.Element {
  const { scene, tool } = model.address;
  const sceneButton = (name: string): JSX.Element => (
    <button
      key={name}
      aria-current={name === scene && !tool ? 'page' : undefined}
      onClick={() => model.goTo({ scene: name })}
    >
      {labelOf(name)}
    </button>
  );
  const tools = Object.entries(TOOLS);
  return (
    <nav aria-label="Scenes and tools">
      {SCENE_NAMES.filter((name) => !LAB_NAMES.includes(name)).map(sceneButton)}
      <Menu label="Labs" current={!tool && LAB_NAMES.includes(scene)}>
        {LAB_NAMES.map(sceneButton)}
      </Menu>
      {tools.length > 0 && (
        <Menu label="Tools" current={tool !== undefined}>
          {tools.map(([name, { label, summary }]) => (
            <button
              key={name}
              aria-current={name === tool ? 'page' : undefined}
              onClick={() =>
                model.goTo({
                  ...(scene ? model.address : { scene }),
                  tool: name,
                  toolOptions: undefined,
                })
              }
            >
              {label} <small>{summary}</small>
            </button>
          ))}
        </Menu>
      )}
      <HelpLink stopForce={() => model.stop()} />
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
