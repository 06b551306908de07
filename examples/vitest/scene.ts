/** A push button: a spring that gives way with a click once it is 5 mm down. */
import { defineScene, linearAxis, number } from 'tactum';

const CLICK_M = 0.005;
const RELEASE_M = 0.002;

export default defineScene({
  controls: { handle: linearAxis({ travel: 0.05 }) },
  params: { stiffness: number({ default: 200, min: 0, max: 1000, unit: 'N/m' }) },
  start({ params }) {
    let isDown = false;
    let clicks = 0;
    return {
      step({ handle }) {
        if (!isDown && handle.position > CLICK_M) clicks++;
        isDown = handle.position > (isDown ? RELEASE_M : CLICK_M);
        handle.wall({ at: isDown ? CLICK_M : 0, stiffness: params.stiffness });
      },
      results: () => ({ clicks }),
    };
  },
});
