/** three.js owns the world, and Tactum gives it a feel: a wall, and a crate that slides back. */
import { linearAxis } from 'tactum';
import { showPanel, startHaptics } from 'tactum/run';
import { animate, ball, BALL_RADIUS, crate, CRATE_SIZE, WALL_X } from './world.ts';

const TRAVEL = 0.05; // m
const STIFFNESS = 200; // N/m, of a contact
const CRATE = { home: crate.position.x, mass: 0.5, spring: 40, drag: 8 }; // m, kg, N/m, N·s/m

const haptics = await startHaptics({ handle: linearAxis({ travel: TRAVEL }) });
showPanel(haptics);

// Until a real device is connected, the pointer moves a simulated hand.
document.querySelector('canvas')?.addEventListener('pointermove', ({ clientX }) => {
  haptics.moveHand({ handle: (clientX / innerWidth - 0.5) * TRAVEL });
});

const readout = document.querySelector('#readout') as HTMLElement;
const inMm = (metres: number): string => `${(1000 * metres).toFixed(1)} mm`;
let velocity = 0;

animate((dt) => {
  haptics.update(({ handle }) => {
    const { position } = crate;
    const reach = CRATE_SIZE / 2 + BALL_RADIUS;
    const push = STIFFNESS * Math.max(handle.position + reach - position.x, 0);
    const pull = CRATE.spring * (CRATE.home - position.x) - CRATE.drag * velocity;
    velocity += ((push + pull) / CRATE.mass) * dt;
    position.x += velocity * dt;

    // Say where the surfaces are. The force loop renders them 1000 times a second.
    const [left, right] = [WALL_X + BALL_RADIUS, position.x - reach];
    handle.wall({ at: left, fills: 'below', stiffness: STIFFNESS });
    handle.wall({ at: right, velocity, stiffness: STIFFNESS });

    ball.position.x = Math.min(Math.max(handle.position, left), right);
    readout.textContent = `Handle ${inMm(handle.position)}, crate ${inMm(position.x - CRATE.home)}`;
  });
});
