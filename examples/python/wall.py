"""A wall, 10 mm to the right of the middle.

Run "npx tactum bridge" in one terminal, and "python wall.py [SECONDS]" in another.
"""

import math
import sys
from pathlib import Path

# Your own program needs no such line: copy tactum.py next to it.
sys.path.append(str(Path(__file__).resolve().parent.parent.parent / "python"))
import tactum

WALL = 0.01  # m
seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 20

with tactum.start_haptics({"handle": tactum.linear_axis(travel=0.06)}) as haptics:
    handle = haptics.controls["handle"]
    print("Move the handle to the right." if haptics.real else "A simulated hand moves the handle.")
    haptics.arm()
    for frame, dt in enumerate(tactum.frames(60)):
        if not haptics.real:
            haptics.move_hand(handle=0.025 * math.sin(2 * haptics.time))

        handle.wall(at=WALL, stiffness=400)
        haptics.update()

        if frame % 10 == 0:
            place = "in the wall" if handle.position > WALL else "free"
            print(f"{1000 * handle.position:5.1f} mm  {place}")
        if haptics.fault:
            sys.exit(haptics.fault)
        if haptics.time >= seconds:
            break
