from itertools import pairwise

import pytest

from hardware.lights import Light
from hardware.sim import LAPTOP
from hardware.wiring import OnePin, Wiring
from tests.hardware.benches import run, started


def film(bench, seat, seconds=6):
    frames = []
    for _ in range(seconds * 20):
        frames.append(bench.lit(seat))
        run(bench.rig, 0.05)
    return tuple(frames)


def film_of(light):
    bench = started(LAPTOP)
    bench.rig.light(2, light)
    return film(bench, 2)


def test_every_state_of_a_seat_looks_different():
    states = [light for light in Light if light is not Light.PRESSED]
    assert len({film_of(light) for light in states}) == len(states)


@pytest.mark.parametrize("light", [light for light in Light if light is not Light.OFF])
def test_a_light_answers_at_once_and_never_flashes_more_than_three_times_a_second(light):
    frames = film_of(light)
    flashes = [not before and after for before, after in pairwise(frames)]
    assert frames[0]
    assert max(sum(flashes[start : start + 20]) for start in range(len(flashes))) <= 3


def test_awaited_seats_blink_together_however_often_they_are_told_to():
    bench = started(LAPTOP)
    bench.rig.light(1, Light.AWAITED)
    run(bench.rig, 0.7)
    seen = set()
    for _ in range(40):
        bench.rig.light(1, Light.AWAITED)
        bench.rig.light(2, Light.AWAITED)
        seen.add((bench.lit(1), bench.lit(2), bench.lit(3)))
        run(bench.rig, 0.07)
    assert seen == {(True, True, False), (False, False, False)}


def test_closing_puts_the_lights_out():
    bench = started(LAPTOP)
    bench.rig.light(1, Light.READY)
    bench.close()
    assert not bench.lit(1)


def test_the_buzzer_plays_a_tune_with_a_rest_and_then_stops():
    bench = started(Wiring(buzzer=OnePin(18)))
    pin = bench.pin("buzzer")
    bench.rig.buzz([(440, 0.1), (0, 0.1), (20_000, 0.1)])
    assert bench.clock.now() == 1
    heard = []
    for pause in (0.05, 0.1, 0.1, 0.1):
        run(bench.rig, pause)
        heard.append((pin.frequency, pin.state))
    assert heard == [(440, 0.5), (None, 0), (10_000, 0.5), (None, 0)]


def test_a_table_without_them_ignores_lights_and_tunes():
    bench = started(Wiring())
    bench.rig.light(1, Light.WINNER)
    bench.rig.buzz([(440, 1)])
    assert (run(bench.rig, 2), bench.lit(1)) == ([], False)
