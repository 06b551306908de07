"""Leans on a wall at 60 Hz, and prints where the handle rests for each aim of the hand."""

import json
import statistics
import sys
import warnings

import tactum

wall, aims, settle_s = json.loads(sys.argv[1])

with tactum.start_haptics({"handle": tactum.linear_axis(travel=0.08)}) as haptics:
    handle = haptics.controls["handle"]
    haptics.arm()
    rests = []
    # The first rest is outside the wall, so that the hand does not sink in while the force ramps up.
    for aim in [0, *aims]:
        haptics.move_hand(handle=aim)
        calm_since, positions = haptics.time, []
        for _ in tactum.frames(60):
            handle.wall(**wall)
            haptics.update()
            assert haptics.armed, haptics.fault
            if "faded" in haptics.alterations:
                # The hand sinks into a faded wall, and the motor clips when the wall comes back.
                warnings.filterwarnings("ignore", "The force clips")
            if haptics.alterations:
                calm_since = haptics.time
            elif haptics.time > calm_since + settle_s:
                positions.append(handle.position)
            if len(positions) == 10:
                break
        rests.append(statistics.median(positions))
print(json.dumps(rests[1:]))
