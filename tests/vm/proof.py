"""What the VM proves, step by step. Each step leaves the box as the next one needs it."""

import json
import shlex
import time
from contextlib import closing

from tests.vm.box import eventually
from tests.vm.twin import Lost, Twin

CONFIG = "/etc/tabletop/config.toml"
TOUCH_ONLY = "[screen]\ndim_after = 0\n"
SEATS = (1, 3, 4)  # one of their names is the shortest, so no lots are drawn


def install_from_a_clone(box):
    output = box.shell("cd project; sudo ./run install --preset starter", user="pi")
    assert "A reboot is due" in output
    assert "spi0-0cs" in box.shell("cat /boot/firmware/config.txt")
    assert "spi0-0cs" not in box.shell("cat /boot/firmware/config.txt.tabletop-1")
    assert "/var/lib/tabletop" in box.shell("tabletop games", user="pi")
    assert "service" in box.shell("tabletop", user="pi", exits=2)
    assert len(box.look("installed-with-no-parts").getcolors(1 << 24)) > 100


def show_a_bad_config(box):
    configure(box, "[screen]\nrotaton = 90\n")
    time.sleep(2)
    box.look("bad-config")
    assert unit(box, "ActiveState") == "active"


def draw_and_feel_at_every_rotation(box):
    for rotation in (90, 180, 270, 0):
        configure(box, f"{TOUCH_ONLY}rotation = {rotation}\n")
        with closing(Twin(box, rotation)) as twin:
            twin.expect()
            twin.tap(1, 2, 4, 5)
        box.look("rotation-{}x{}-{}".format(*box.size, rotation))


def play_through_power_cuts_and_a_hang(box):
    configure(box, TOUCH_ONLY)
    with closing(Twin(box)) as twin:
        game_id = begin(twin)
        cuts = [lambda: take_turns(twin, 4), lambda: go_out(twin), lambda: take_turns(twin, 1)]
        cuts += [lambda: (go_out(twin), go_out(twin)), lambda: twin.tap(*twin.view.waiting_for)]
        for number, moves in enumerate(cuts, 1):
            moves()
            ride_shown = twin.ride_shown
            commands = cut_the_power(twin, game_id)
            box.look(f"after-cut-{number}")
            print(f"  cut {number}, in {twin.view.phase}: all {commands} commands are back")
            if ride_shown:
                lost = ride_shown - ride_saved(box)
                print(f"  the ride lost at most {max(lost, 0)} ms")
                assert lost <= 2000
            twin.touch("Carry on")
        hang(twin, game_id)
        finish(twin, game_id)
        share(twin)
        twin.touch("Menu", "Play again")


def upgrade_from_a_wheel(box):
    kept = f"tabletop export; cat {CONFIG} /boot/firmware/config.txt"
    before = box.shell(kept, user="pi")
    box.shell("project/.venv/bin/pip wheel --no-deps ./project; python3 -m venv own", user="pi")
    box.shell("own/bin/pip install --no-compile ./*.whl; sudo mv project/tabletop gone", user="pi")
    box.shell("sudo own/bin/tabletop install", user="pi")
    assert box.shell("readlink /opt/tabletop/current; ls /opt/tabletop") == "/opt/tabletop/b\nb\ncurrent\n"
    assert box.shell(kept, user="pi") == before


def shut_down_from_the_menu(box):
    with closing(Twin(box)) as twin:
        twin.touch("Menu", "Shut down")
        twin.touch_unchecked("Shut down")
    box.wait_until_off()


def start_on_a_portrait_screen(box):
    box.size = (720, 1280)
    box.plug_in()
    draw_and_feel_at_every_rotation(box)


def lose_commands_with_syncing_off(box):
    """The control: if nothing were lost here, the power cuts above would prove nothing."""
    disk = "/opt/tabletop/current/lib/python3*/site-packages/tabletop/store/files.py"
    box.shell(f"sed -i 's/= {{synchronous}}/= OFF/' {disk}; grep -q 'synchronous = OFF' {disk}")
    configure(box, TOUCH_ONLY)
    with closing(Twin(box)) as twin:
        game_id = begin(twin)
        box.shell("sync")
        take_turns(twin, 2)
        try:
            cut_the_power(twin, game_id)
        except Lost as loss:
            print(f"  as it should be: {loss}")
        else:
            raise AssertionError("nothing was lost")


def uninstall_and_keep_the_games(box):
    box.shell("sudo tabletop uninstall", user="pi")
    box.shell("test ! -e /opt/tabletop; test ! -L /usr/local/bin/tabletop")
    assert (unit(box, "LoadState"), unit(box, "ActiveState")) == ("not-found", "inactive")
    assert "spi0-0cs" not in box.shell("cat /boot/firmware/config.txt")
    assert "won by" in box.shell("own/bin/tabletop games", user="pi")


STEPS = (
    install_from_a_clone,
    show_a_bad_config,
    draw_and_feel_at_every_rotation,
    play_through_power_cuts_and_a_hang,
    upgrade_from_a_wheel,
    shut_down_from_the_menu,
    start_on_a_portrait_screen,
    lose_commands_with_syncing_off,
    uninstall_and_keep_the_games,
)


def unit(box, key):
    return box.shell(f"systemctl show --value --property {key} tabletop").strip()


def wait_for_the_table(box):
    box.shell("timeout 300 sh -c 'until systemctl is-active --quiet tabletop; do sleep 2; done'")


def configure(box, text):
    box.shell(f"printf %s {shlex.quote(text)} >{CONFIG}; sync; systemctl restart tabletop || true")
    wait_for_the_table(box)


def begin(twin):
    twin.touch("Pitch")
    twin.tap(*SEATS)
    twin.hold(SEATS[0])
    return json.loads(twin.box.shell("tabletop games --json", user="pi"))[0]["id"]


def take_turns(twin, turns):
    for _ in range(turns):
        twin.tap(*twin.view.waiting_for)


def go_out(twin):
    twin.hold(*twin.view.waiting_for)


def cut_the_power(twin, game_id):
    """Call it straight after a move, which returns the moment that its result is on the screen."""
    twin.box.pull_plug()
    twin.box.plug_in()
    return come_back(twin, game_id)


def come_back(twin, game_id):
    wait_for_the_table(twin.box)
    commands = twin.compare_journals(game_id)
    twin.restart()
    twin.expect()
    return commands


def ride_saved(box):
    begin = json.loads(box.shell("tabletop export", user="pi").splitlines()[-1])
    journal = "sqlite3.connect('file:/var/lib/tabletop/journal.sqlite3?mode=ro', uri=True)"
    query = "SELECT body FROM records WHERE key = 'on_table'"
    script = f"import sqlite3; print(*{journal}.execute({query!r}).fetchone())"
    return json.loads(box.shell(f"python3 -c {shlex.quote(script)}"))[1] - begin["at"]


def hang(twin, game_id):
    box = twin.box
    twin.hold(*twin.view.waiting_for)
    pid = int(unit(box, "MainPID"))
    box.hang(pid)
    eventually(lambda: int(unit(box, "MainPID")) not in (0, pid), "a new process")
    come_back(twin, game_id)
    assert "Watchdog timeout" in box.shell("journalctl --boot --unit tabletop")
    box.look("after-the-hang")
    print("  the watchdog brought the same game back")
    twin.touch("Carry on")


def finish(twin, game_id):
    while twin.view.phase == "telling":
        (teller,) = twin.view.waiting_for
        twin.tap(teller)
        twin.box.look("ride")
        twin.hold(teller)
    twin.tap(*SEATS)
    for seat, fingers in zip(SEATS, (2, 1, 0), strict=True):
        twin.count(seat, fingers)
    twin.box.look("winner")
    print(
        f"  played to the end: seat {twin.view.winner} wins, after {twin.compare_journals(game_id)} commands"
    )


def share(twin):
    """The sandbox has to let the server list the interfaces and listen. The interface leads nowhere."""
    box = twin.box
    box.shell("ip link add lan type dummy; ip address add 192.168.77.2/24 dev lan; ip link set lan up")
    twin.touch_unchecked("Take it home")
    eventually(
        lambda: "tabletop.service" in box.shell("sleep 1; ss --listening --tcp --cgroup"), "the server"
    )
    time.sleep(15)
    box.look("take-it-home")
    configure(box, TOUCH_ONLY)
    twin.restart()
    twin.wait(20)
    twin.expect()
