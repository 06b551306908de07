"""A ball bounces on the handle. The program moves the ball, and each bounce is a kick.

Run "npx tactum bridge" in one terminal, and "python ball.py [SECONDS]" in another.
"""

import math
import sys
from pathlib import Path

# Your own program needs no such line: copy tactum.py next to it.
sys.path.append(str(Path(__file__).resolve().parent.parent.parent / "python"))
import tactum

GRAVITY = 9.8  # m/s^2
BALL_MASS = 0.012  # kg
RESTITUTION = 0.8
DECAY_TIME = 0.03  # s
SLOWEST = 0.5  # m/s. A slower ball is dropped again.
DROP_HEIGHT = 0.4  # m
seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 20

with tactum.start_haptics({"paddle": tactum.linear_axis(travel=0.05)}) as haptics:
    paddle = haptics.controls["paddle"]
    height, velocity = DROP_HEIGHT, 0.0
    print("Hold the handle." if haptics.real else "A simulated hand holds the handle.")
    haptics.arm()
    for dt in tactum.frames(60):
        velocity -= GRAVITY * dt
        height += velocity * dt
        approach = paddle.velocity - velocity
        if height <= paddle.position and approach < SLOWEST:
            height, velocity = DROP_HEIGHT, 0.0
        elif height <= paddle.position:
            # The kick's area, force * decay_time, is the momentum that the ball hands over.
            change = (1 + RESTITUTION) * approach
            force = BALL_MASS * change / DECAY_TIME
            paddle.kick(force=-force, decay_time=DECAY_TIME)
            height, velocity = paddle.position, velocity + change
            print(f"A bounce at {haptics.time:.2f} s, with a kick of {force:.1f} N")

        paddle.spring(at=0, stiffness=30)
        haptics.update()

        if not haptics.real:
            # The hand dips while the ball is high, and rises to meet it.
            haptics.move_hand(paddle=0.015 - 0.03 * math.tanh(height / 0.2))
        if haptics.fault:
            sys.exit(haptics.fault)
        if haptics.time >= seconds:
            break
