"""Leans on a wall at 60 Hz, and prints where the handle rests for each aim of the hand."""

import json
import statistics
import sys

import tactum

wall, aims, settle_s = json.loads(sys.argv[1])

with tactum.start_haptics({"handle": tactum.linear_axis(travel=0.08)}) as haptics:
    handle = haptics.controls["handle"]
    haptics.arm()
    rests = []
    for aim in aims:
        haptics.move_hand(handle=aim)
        calm_since, positions = haptics.time, []
        for _ in tactum.frames(60):
            handle.wall(**wall)
            haptics.update()
            assert haptics.armed, haptics.fault
            if haptics.alterations:
                calm_since = haptics.time
            elif haptics.time > calm_since + settle_s:
                positions.append(handle.position)
            if len(positions) == 10:
                break
        rests.append(statistics.median(positions))
print(json.dumps(rests))
