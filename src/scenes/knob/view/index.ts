import { COLOURS, COVERED_TOP, drawDisc, drawLabel, formatFixed, Surface } from '../../../view.ts';
import type { Point, View, ViewContext, ViewFrame, ViewModule, ViewStatus } from '../../../view.ts';
import { FEELS, TURN, type FeelName, type KnobParams } from '../declarations.ts';
import type { Snapshot } from '../dial.ts';
import { paintKnob, paintMechanism, paintTorque } from './face.ts';
import { Steering } from './steering.ts';

type Frame = ViewFrame<Snapshot, KnobParams>;

const [ORANGE, RED, BLUE, PURPLE, GREEN] = COLOURS.series;
const LOOKS: Record<FeelName, { name: string; hint: string; colour: string }> = {
  coarse: { name: 'Coarse clicks', hint: 'As on a washing machine', colour: ORANGE },
  fine: { name: 'Fine clicks', hint: 'As on a mouse wheel', colour: BLUE },
  stops: { name: 'End stops', hint: 'As on a volume control', colour: RED },
  centre: { name: 'Return to centre', hint: 'Turn it, and let go', colour: GREEN },
  flywheel: { name: 'Flywheel', hint: 'Spin it, and let go', colour: PURPLE },
};

/** The button takes this much of the bottom, and the caption this much above or beside the dial, px. */
const BUTTON_HEIGHT = 64;
const CAPTION = { height: 74, width: 190 };
/** The torque's arrow reaches this many of the dial's radii. */
const REACH = 1.15;

class KnobView implements View<Snapshot, KnobParams> {
  private readonly surface: Surface;
  private readonly steering: Steering;

  constructor(context: ViewContext) {
    this.surface = new Surface(context.container, 'A knob, in a dial that shows how it feels');
    this.steering = new Steering(context, this.surface.canvas);
  }

  draw(frame: Frame): ViewStatus {
    const { snapshot, params, values, hideForces } = frame;
    const pen = this.surface.begin(frame.detail);
    const { middle, radius, caption } = this.layOut();
    const { colour } = LOOKS[snapshot.feel];
    this.steering.middle = middle;
    this.steering.follow(frame);
    pen.fillStyle = COLOURS.ground;
    pen.fillRect(0, 0, this.surface.width, this.surface.height);
    pen.save();
    pen.translate(middle.x, middle.y);
    pen.scale(radius, radius);
    // In a study, the picture must not give away what the hand is asked to tell.
    if (!hideForces) paintMechanism(pen, snapshot, params, colour);
    paintKnob(pen, snapshot, hideForces ? COLOURS.text : colour);
    if (!hideForces && frame.armed) paintTorque(pen, snapshot.angle, values.torque_Nm);
    pen.restore();
    if (hideForces) return {};
    const size = Math.max(Math.round(0.17 * radius), 12);
    drawLabel(pen, figureOf(frame), middle, { colour, size });
    this.drawCaption(pen, frame, caption, Math.min(Math.max(0.13 * radius, 18), 40));
    return {
      readouts: [
        { label: 'Feel', value: LOOKS[snapshot.feel].name },
        { label: 'Torque', value: `${formatFixed(1000 * values.torque_Nm, 0)} mN·m` },
        { label: 'Turns', value: formatFixed(-snapshot.position / TURN, 2) },
      ],
      note: frame.altered?.softened ?? frame.altered?.guarded,
    };
  }

  /** The caption goes under the dial, or on a wide stage beside it. */
  private layOut(): { middle: Point; radius: number; caption: Point } {
    const { width, height } = this.surface;
    const top = Math.min(COVERED_TOP, 0.18 * height);
    const free = height - top - BUTTON_HEIGHT;
    const stacked = Math.min(width, free - CAPTION.height) / 2;
    const beside = Math.min(width / 2 - CAPTION.width, free / 2);
    const outer = Math.max(stacked, beside, 20);
    const isStacked = stacked >= beside;
    const middle = { x: width / 2, y: top + (free - (isStacked ? CAPTION.height : 0)) / 2 };
    const caption = isStacked
      ? { x: middle.x, y: middle.y + outer + CAPTION.height / 2 }
      : { x: (middle.x - outer) / 2, y: middle.y };
    return { middle, radius: outer / REACH, caption };
  }

  private drawCaption(pen: CanvasRenderingContext2D, frame: Frame, at: Point, most: number): void {
    const { feel } = frame.snapshot;
    const { name, hint, colour } = LOOKS[feel];
    // The longest name is about nine times as wide as it is high.
    const size = Math.min(most, at.x / 4.6);
    drawLabel(pen, name, { x: at.x, y: at.y - size }, { colour, size });
    drawLabel(pen, hint, { x: at.x, y: at.y + 0.15 * size }, { size: Math.max(13, 0.55 * size) });
    if (frame.params.feel !== 'all') return;
    FEELS.forEach((each, index) => {
      const dot = { x: at.x + 0.8 * size * (index - 2), y: at.y + 1.2 * size };
      drawDisc(pen, dot, 0.2 * size, each === feel ? colour : '#3a4968');
    });
  }
}

/** What the knob's own display shows. It counts clockwise, as a visitor expects. */
function figureOf({ snapshot: { feel, angle, wheelSpeed }, params }: Frame): string {
  if (feel === 'flywheel') return `${formatFixed((60 * Math.abs(wheelSpeed)) / TURN, 0)} rpm`;
  if (feel === 'centre') return `${formatFixed((-360 * angle) / TURN, 0)}°`;
  if (feel === 'stops') {
    return `${Math.round(100 * Math.min(Math.max(0.5 - angle / params.range, 0), 1))}%`;
  }
  const clicks = feel === 'coarse' ? params.coarseClicks : params.fineClicks;
  return formatFixed(-Math.round((angle * clicks) / TURN), 0);
}

const view: ViewModule<Snapshot, KnobParams> = {
  howTo: [
    {
      action: 'Turn the knob',
      control: 'knob',
      keys: ['←', '→'],
      pointer: 'drag round it',
      touch: 'drag a finger round it',
      gamepad: 'left stick',
    },
    {
      action: 'Try the next feel',
      keys: ['Space'],
      pointer: 'click its button',
      touch: 'tap its button',
      gamepad: 'A',
    },
  ],
  create: (context) => new KnobView(context),
};

export default view;
