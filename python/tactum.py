"""Force feedback for a Python program, through ``tactum bridge``.

Start ``npx tactum bridge`` in a terminal, copy this file next to your program, and write::

    import tactum

    with tactum.start_haptics({"handle": tactum.linear_axis(travel=0.08)}) as haptics:
        handle = haptics.controls["handle"]
        haptics.arm()
        for dt in tactum.frames(60):
            handle.wall(at=0.01, stiffness=500)
            haptics.update()
            print(handle.position)

Units are SI: m and N, or rad and N m. Every force is the one on the hand.
It needs Python 3.8 or newer, and nothing else. See docs/reference/bridge.md.
"""

from __future__ import annotations

import json
import math
import os
import re
import socket
import time
import warnings
from pathlib import Path
from typing import Any, Dict, Iterator, Mapping, NamedTuple, Sequence, Union

__all__ = [
    "Control", "Haptics", "Limits", "TactumError", "Vector", "button", "frames",
    "linear_axis", "point", "rotary_axis", "rumble", "start_haptics",
]  # fmt: skip

_VERSION = 1
_OPEN_TIMEOUT_S = 30.0
_ANSWER_TIMEOUT_S = 5.0

# The bridge takes 500 lines and 256 KiB in 0.1 s. A loop that nothing paces is held below that:
# each line has a share of time, by its size, and the client waits once it is a burst ahead.
_LINE_S = 0.00025
_LINE_BYTES = 512
_BURST_S = 0.01

_ALTERATIONS = {
    "clipped": "The force clips, because the motor is too weak for it.",
    "softened": "A force is softened, because the device cannot hold it steadily. See its limits.",
    "guarded": "The guard holds the force back, because it oscillated or its motor is being checked.",
    "hot": "The motor is hot, so its force is limited until it has cooled.",
    "faded": "The force faded, because no update came for 50 ms. It needs over 20 frames a second.",
}

Spec = Dict[str, Any]
#: A number on an axis. On a point, a Vector or any (x, y) or (x, y, z).
Value = Union[float, Sequence[float]]


class TactumError(Exception):
    """The bridge refused something, or cannot be reached. ``code`` names the kind of error."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Vector(NamedTuple):
    """A position, velocity or force of a point. y is up."""

    x: float
    y: float
    z: float = 0.0


class Limits(NamedTuple):
    """What the device behind a control can do, in the control's units. ``inf`` is no limit."""

    max_force: float
    max_stiffness: float
    max_negative_stiffness: float
    max_damping: float
    resolution: float
    delay: float
    handle_travel: float


def linear_axis(travel: float, **options: Any) -> Spec:
    """Declares a handle that slides, ``travel`` m from end to end.

    With ``full_scale``, the force in N that the device's full force stands for, force and travel
    are fitted to the device. With ``input_only=True`` the control is only read.
    """
    return _fields(kind="linear", travel=travel, **options)


def rotary_axis(travel: float, **options: Any) -> Spec:
    """Declares a handle that turns, ``travel`` rad from end to end. Options as ``linear_axis``.

    A travel of ``math.inf`` makes it an endless knob.
    """
    # JSON has no infinity, so the bridge takes its name.
    endless = travel == float("inf")
    return _fields(kind="rotary", travel="Infinity" if endless else travel, **options)


def point(dimensions: int, travel: float, **options: Any) -> Spec:
    """Declares a point that moves in 2 or 3 dimensions. Options as ``linear_axis``."""
    return _fields(kind="point", dimensions=dimensions, travel=travel, **options)


def button() -> Spec:
    """Declares a push button."""
    return {"kind": "button"}


def rumble(floor: float | None = None) -> Spec:
    """Declares a vibration output. The faintest rumble gets the duty ``floor``, from 0 to 1."""
    return _fields(kind="rumble", floor=floor)


class Control:
    """One of your controls. Its readings come from the bridge's last answer.

    The forces that you ask for add up, and the next ``Haptics.update`` sends them. They last until
    the update after that, so ask for them again in every frame. Each takes ``term=`` as well.
    """

    def __init__(self, name: str, spec: Spec) -> None:
        self.name = name
        #: A float on an axis, and a Vector on a point.
        self.position: Any = 0.0
        self.velocity: Any = 0.0
        #: Of a button.
        self.pressed = False
        self.limits = Limits(*[math.inf] * len(Limits._fields))
        self._is_point = spec.get("kind") == "point"
        self._forces: list[Spec] = []

    def wall(
        self,
        at: Value,
        stiffness: float,
        damping: float | None = None,
        *,
        fills: str | None = None,
        normal: Sequence[float] | None = None,
        velocity: Value | None = None,
        **options: Any,
    ) -> None:
        """A wall. On an axis it fills what is above ``at``, unless ``fills="below"``.

        On a point, ``normal`` points to the free side. With ``velocity`` it glides between frames.
        """
        self._add("wall", at=self._value(at), stiffness=stiffness, damping=damping, fills=fills,
                  normal=self._value(normal), velocity=self._value(velocity), **options)  # fmt: skip

    def spring(self, at: Value, stiffness: float, **options: Any) -> None:
        """A spring that pulls towards ``at``."""
        self._add("spring", at=self._value(at), stiffness=stiffness, **options)

    def damper(self, damping: float, **options: Any) -> None:
        """A force against the motion, in proportion to its speed."""
        self._add("damper", damping=damping, **options)

    def friction(self, force: float, **options: Any) -> None:
        """A force of this size against the motion."""
        self._add("friction", force=force, **options)

    def push(self, force: Value, **options: Any) -> None:
        """A steady force. One that follows the position is late by a frame: use a spring or wall."""
        self._add("push", force=self._value(force), **options)

    def kick(
        self, force: Value, decay_time: float, frequency: float | None = None, **options: Any
    ) -> None:
        """A force that dies away over ``decay_time`` s, and may ring. Call it once for each event."""
        self._add("kick", force=self._value(force), decay_time=decay_time, frequency=frequency,
                  **options)  # fmt: skip

    def table(
        self, from_: float, spacing: float, forces: Sequence[float], repeat: bool = False, **options: Any
    ) -> None:
        """2 to 32 forces at evenly spaced positions of an axis, the first at ``from_``."""
        self._add("table", from_=from_, spacing=spacing, forces=list(forces), repeat=repeat, **options)

    def fit(self, travel: float, full_scale: float, centre: Value | None = None) -> None:
        """Changes what the device's whole travel and full force stand for."""
        self._add("fit", travel=travel, full_scale=full_scale, centre=self._value(centre))

    def play(self, level: float) -> None:
        """Makes a rumble vibrate. 0 is off, and 1 the strongest."""
        self._add("play", level=level)

    def _add(self, kind: str, **fields: Any) -> None:
        self._forces.append(_fields(type=kind, **fields))

    def _value(self, given: Any) -> Any:
        is_vector = self._is_point and hasattr(given, "__len__") and not isinstance(given, Mapping)
        return dict(zip("xyz", given)) if is_vector and len(given) <= 3 else given

    def _take(self, reading: Spec) -> None:
        for name, value in reading.items():
            setattr(self, name, Vector(**value) if isinstance(value, dict) else value)


class Haptics:
    """A connection to the bridge, from ``start_haptics``. Use it in a ``with``, from one thread."""

    def __init__(self, connection: socket.socket, controls: Mapping[str, Spec], opening: Spec) -> None:
        #: By the names that you gave them.
        self.controls = {name: Control(name, spec) for name, spec in controls.items()}
        #: Whether the force is on.
        self.armed = False
        #: Why the force turned itself off, or None. ``arm`` clears it.
        self.fault: str | None = None
        #: Which of "clipped", "softened", "guarded", "hot" and "faded" held in the last frame.
        self.alterations: list[str] = []
        #: The device's time in s since the start.
        self.time = 0.0
        self._socket: socket.socket | None = connection
        self._lines = connection.makefile("rb")
        self._tick = 0
        self._rate_due = 0.0
        self._told: set[str] = set()
        self._has_raised = False  # Since arming. Its fault then needs no warning as well.
        try:
            opened = self._ask(opening)
            connection.settimeout(_ANSWER_TIMEOUT_S)
            for text in opened["warnings"]:
                warnings.warn(text, stacklevel=3)
        except BaseException:
            self._hang_up()
            raise
        #: False on a simulated device.
        self.real: bool = opened["real"]
        #: The names of the devices.
        self.devices: list[str] = opened["devices"]

    def arm(self) -> None:
        """Turns the force on. It ramps in over a quarter of a second."""
        self._has_raised = False
        self._ask({"type": "arm"})

    def stop(self) -> None:
        """Turns the force off at once."""
        self._ask({"type": "stop"})

    def update(self) -> None:
        """Sends this frame's forces, and reads the controls. After 50 ms with none, the force fades."""
        forces = {}
        for name, control in self.controls.items():
            forces[name], control._forces = control._forces, []
        answer = self._ask({"type": "update", "seen": self._tick, "forces": forces})
        self.alterations = answer["alterations"]
        for name in self.alterations:
            self._tell_once(_ALTERATIONS.get(name, f"The force is {name}."))
        if self.fault and not self._has_raised:
            self._tell_once(f"{self.fault} Call arm to turn the force on again.")

    def move_hand(self, **targets: Value | bool) -> None:
        """Says where a simulated hand wants each control: ``move_hand(handle=0.02)``.

        A control that is left out goes to 0, and True presses a button. A real handle ignores it.
        """
        hand = {
            name: self.controls[name]._value(target) if name in self.controls else target
            for name, target in targets.items()
        }
        self._ask({"type": "hand", "hand": hand})

    def set_rig(self, **settings: Any) -> None:
        """Changes ``gain``, ``render`` or ``guard``. The force fades, and ramps in again."""
        self._ask({"type": "rig", "rig": _fields(**settings)})

    def close(self) -> None:
        """Fades the force, and frees the device for the next program. It may be called again."""
        fault = self.fault
        try:
            self._ask({"type": "close"})
        except TactumError:
            pass  # The bridge ends the force when the connection ends.
        finally:
            self._hang_up()
        if self.fault and self.fault != fault:
            self._tell_once(self.fault)

    def __enter__(self) -> Haptics:
        return self

    def __exit__(self, error_type: type | None, *_: object) -> None:
        if error_type is None:
            self.close()
        else:
            self._hang_up()  # This cuts the force at once.

    def _ask(self, message: Spec) -> Spec:
        if self._socket is None:
            raise TactumError("closed", "the connection is closed; call start_haptics again")
        try:
            line = json.dumps(message, allow_nan=False, separators=(",", ":"), default=_plain)
        except (TypeError, ValueError) as error:
            if self.armed:
                self.stop()
            shown = {name: value for name, value in message.items() if name != "token"}
            cause = f"a value is not a finite number, in {shown}"
            raise TactumError("bad-message", cause) from error
        self._keep_rate(len(line))
        try:
            answer = self._exchange(self._socket, line)
        except BaseException:
            # Also after Ctrl+C, since the answer that is on its way would be taken for the next.
            self._hang_up()
            raise
        if answer["type"] == "error":
            self.armed, self.fault, self._has_raised = False, answer["message"], True
            if answer["closed"]:
                self._hang_up()
            raise TactumError(answer["code"], answer["message"])
        if "tick" in answer:
            self._take(answer)
        return answer

    def _exchange(self, connection: socket.socket, line: str) -> Spec:
        try:
            connection.sendall(line.encode() + b"\n")
        except OSError:
            pass  # The bridge may have said why it hung up.
        try:
            while True:
                answer = json.loads(self._lines.readline())
                # This error answers no message. The state that follows holds it as its fault.
                if answer["type"] != "error" or answer["code"] != "silent":
                    return answer
                self.armed, self.fault = False, f"Disarmed, because {answer['message']}."
        except (OSError, ValueError, TypeError, KeyError):
            cause = 'the bridge does not answer; see the terminal of "tactum bridge"'
            raise TactumError("no-bridge", cause) from None

    def _take(self, state: Spec) -> None:
        self._tick, self.time = state["tick"], state["time"]
        self.armed, self.fault = state["armed"], state["fault"]
        for name, reading in state["controls"].items():
            self.controls[name]._take(reading)
        for name, limits in state.get("limits", {}).items():
            values = (limits[_camel_case(field)] for field in Limits._fields)
            self.controls[name].limits = Limits(*(math.inf if v is None else v for v in values))

    def _tell_once(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            warnings.warn(text, stacklevel=3)

    def _keep_rate(self, size: int) -> None:
        _sleep_until(self._rate_due - _BURST_S)
        share = _LINE_S * max(1, size / _LINE_BYTES)
        self._rate_due = max(self._rate_due, time.perf_counter()) + share

    def _hang_up(self) -> None:
        self.armed = False
        if self._socket is not None:
            self._lines.close()
            self._socket.close()
            self._socket = None


def start_haptics(
    controls: Mapping[str, Spec],
    *,
    rig: Mapping[str, Any] | None = None,
    port: int | None = None,
    token: str | None = None,
) -> Haptics:
    """Connects to ``tactum bridge``, and opens these controls. The force starts off.

    It finds the bridge by itself, unless you give the ``port`` and ``token`` that it printed.
    ``rig`` holds settings such as ``{"gain": 0.5}``.
    """
    if not isinstance(controls, Mapping) or not all(isinstance(c, dict) for c in controls.values()):
        example = '{"handle": tactum.linear_axis(travel=0.08)}'
        raise TactumError("bad-message", f"controls must look like {example}")
    if port is None or token is None:
        found_port, found_token = _find_bridge()
        port, token = port or found_port, token or found_token
    try:
        connection = socket.create_connection(("127.0.0.1", port), _OPEN_TIMEOUT_S)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    except OSError:
        raise _no_bridge(f"nothing answers on port {port}") from None
    opening = {"type": "open", "version": _VERSION, "token": token, "controls": dict(controls)}
    return Haptics(connection, controls, {**opening, "rig": _fields(**(rig or {}))})


def frames(rate: float = 60, seconds: float = math.inf) -> Iterator[float]:
    """Paces a loop at ``rate`` frames a second, for ``seconds`` or for ever.

    It yields the time in s since the last frame, but at most 0.1 s or one frame, so that your
    world does not jump after a pause. Frames that were missed are dropped.
    """
    if not 0 < rate < math.inf:
        raise ValueError(f"rate is {rate}, but must be above 0")
    period = 1 / rate
    start = due = time.perf_counter()
    last = start - period
    while due - start < seconds:
        _sleep_until(due)
        now = time.perf_counter()
        yield min(now - last, max(0.1, period))
        last = now
        # A frame that is a little late is made up for, since some systems' timers are coarse.
        due = due + period if now - due < period else now + period


def _sleep_until(moment: float) -> None:
    while (left := moment - time.perf_counter()) > 0:
        time.sleep(left)


def _find_bridge() -> tuple[int, str]:
    path = Path(os.environ.get("TACTUM_BRIDGE_FILE") or Path.home() / ".tactum" / "bridge.json")
    try:
        address = json.loads(path.read_text(encoding="utf-8"))
        return address["port"], address["token"]
    except (OSError, ValueError, TypeError, KeyError):
        raise _no_bridge(f"found no bridge's address in {path}") from None


def _no_bridge(cause: str) -> TactumError:
    return TactumError("no-bridge", f'{cause}; run "npx tactum bridge" in another terminal first')


def _fields(**fields: Any) -> Spec:
    return {_camel_case(name): value for name, value in fields.items() if value is not None}


def _camel_case(name: str) -> str:
    return re.sub(r"_(.?)", lambda match: match.group(1).upper(), name)


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays, and fractions, as JSON can hold them."""
    return value.tolist() if hasattr(value, "tolist") else float(value)
