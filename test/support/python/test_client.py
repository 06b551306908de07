"""The Python client, against a running `tactum bridge --device ideal`."""

import fractions
import math
import os
import time
import unittest
from unittest import mock

import tactum

HANDLE = {"handle": tactum.linear_axis(travel=0.08)}


class ClientTest(unittest.TestCase):
    def refused(self, code, words, call):
        with self.assertRaisesRegex(tactum.TactumError, words) as caught:
            call()
        self.assertEqual(caught.exception.code, code)

    def test_every_control_and_force(self):
        controls = {
            "knob": tactum.rotary_axis(travel=3, full_scale=0.5, terms={"my_hit": {"cap": 0.5}}),
            "my_tip": tactum.point(dimensions=2, travel=0.1),
            "pedal": tactum.linear_axis(travel=1, input_only=True),
            "fire": tactum.button(),
            "buzz": tactum.rumble(floor=0.3),
        }
        with tactum.start_haptics(controls, rig={"link_delay": 0.004}) as haptics:
            knob, tip, pedal, fire, buzz = haptics.controls.values()
            self.assertEqual((haptics.real, knob.limits.max_force), (False, math.inf))
            haptics.move_hand(knob=-0.5, my_tip=(0.01, 0.02), pedal=0.25, fire=True)
            haptics.set_rig(gain=0.5)
            haptics.arm()
            end = haptics.time + 0.6
            # Nothing paces this loop, and the client must keep within the bridge's rate.
            while haptics.time < end:
                knob.wall(at=0, stiffness=1, damping=0.01, fills="below", velocity=0)
                knob.damper(damping=0.01)
                knob.friction(force=fractions.Fraction(1, 50))
                knob.kick(force=0.1, decay_time=0.02, frequency=80, term="my_hit")
                knob.table(from_=0, spacing=0.1, forces=(0, 0.1), repeat=True)
                knob.fit(travel=3, full_scale=0.5)
                tip.wall(at=(0, 0), normal=[0, 1], stiffness=100)
                tip.spring(at=tip.position, stiffness=10)
                tip.push(force=tactum.Vector(1, 0))
                buzz.play(0.5)
                haptics.update()
            readings = [knob.position, tip.position.x, tip.position.y, pedal.position]
            self.assertEqual([round(each, 3) for each in readings], [-0.5, 0.01, 0.02, 0.25])
            self.assertTrue(fire.pressed and haptics.armed)
            haptics.stop()
            self.assertFalse(haptics.armed)
        self.refused("closed", "start_haptics again", haptics.update)

    def test_long_lines_keep_within_the_rate(self):
        with tactum.start_haptics(HANDLE) as haptics:
            started = time.perf_counter()
            for _ in range(60):
                for _ in range(16):
                    haptics.controls["handle"].table(0, 0.001, [1 / 3] * 32)
                haptics.update()
            # These are over 600 kB, at no more than 256 KiB in 0.1 s.
            self.assertGreater(time.perf_counter() - started, 0.23)

    def test_a_mistake_disarms_and_the_program_can_go_on(self):
        with tactum.start_haptics(HANDLE) as haptics:
            for stiffness, words in [(-1, "cannot be negative"), (math.nan, "'stiffness': nan")]:
                haptics.arm()
                haptics.controls["handle"].wall(at=0, stiffness=stiffness)
                self.refused("bad-message", words, haptics.update)
                haptics.update()
                self.assertFalse(haptics.armed)

    def test_silence_becomes_a_fault(self):
        with tactum.start_haptics(HANDLE) as haptics:
            haptics.arm()
            time.sleep(2)
            with self.assertWarnsRegex(UserWarning, "sent nothing for 1.5 s"):
                haptics.update()
            self.assertIn("sent nothing for 1.5 s", haptics.fault)
            haptics.arm()
            self.assertEqual((haptics.armed, haptics.fault), (True, None))

    def test_a_slow_program_is_told_that_its_force_fades(self):
        with tactum.start_haptics(HANDLE) as haptics, self.assertWarnsRegex(UserWarning, "faded"):
            haptics.arm()
            haptics.update()
            time.sleep(0.3)
            haptics.update()

    def test_failures_to_connect(self):
        self.refused("bad-token", "token", lambda: tactum.start_haptics(HANDLE, token="guess"))
        self.refused("bad-message", "must look like", lambda: tactum.start_haptics(["handle"]))
        with tactum.start_haptics(HANDLE):
            self.refused("busy", "another program", lambda: tactum.start_haptics(HANDLE))
        missing = os.environ["TACTUM_BRIDGE_FILE"] + ".missing"
        with mock.patch.dict(os.environ, TACTUM_BRIDGE_FILE=missing):
            self.refused("no-bridge", "npx tactum bridge", lambda: tactum.start_haptics(HANDLE))

    def test_frames_keep_their_rate_and_drop_what_a_pause_missed(self):
        now = [0.0]

        def sleep(seconds):
            now[0] += seconds + 0.002

        with mock.patch.multiple(time, perf_counter=lambda: now[0], sleep=sleep):
            self.assertEqual(len(list(tactum.frames(64, seconds=2))), 128)
            paced = tactum.frames(50)
            next(paced)
            sleep(5)
            steps = [next(paced) for _ in range(10)]
        self.assertEqual(steps[0], 0.1)
        self.assertGreater(min(steps[1:]), 0.015)


unittest.main()
