from tabletop.scene import Tally, Winner


def test_each_voter_is_told_their_dummy_cards_and_one_deals_at_a_time(table):
    table.start(seats=(1, 2, 3, 4, 5)).to_voting()
    assert table.panel(2).hint == "Grand Prize, Runner-Up, 2 dummy cards"
    assert [seat for seat, panel in table.scene.panels.items() if panel.look == "awaited"] == [1]


def test_a_cast_ballot_leaves_no_trace_on_the_screen_the_lights_or_the_speaker(open_table, monkeypatch):
    heard, traces = [], []
    monkeypatch.setattr("tabletop.audio.speaker.Speaker.play", lambda _, tune, *rest: heard.append(tune))
    for ballot in (("Orange", "Green"), ("Green", "Orange")):
        table = open_table().start(ballots="screen").to_voting()
        table.tap(1, 2, 3, 1)
        heard.clear()
        lights = [table.touch(each) or [p.light for p in table.scene.panels.values()] for each in ballot]
        table.touch("Confirm")
        screens = [table.window.pixels(), table.touch("Menu", "Undo") or table.window.pixels()]
        traces.append((lights, screens, list(heard)))
    assert traces[0] == traces[1]


def test_nothing_reaches_the_engine_until_the_totals_fit(table):
    game = table.start().to_counting().game
    for seat, numbers in {1: (1, 2, 0), 2: (0, 1, 1), 3: (0, 1, 1)}.items():
        table.count(seat, *numbers)
    assert (table.dialog.title, table.game) == ("Recount: 4 Grand Prizes, 3 voters", game)
    assert table.dialog.text.endswith("the extra votes come off Green.")
    table.touch("Count again")
    table.touch("−", at=1)
    for seat, numbers in {1: (0, 1), 2: (0, 0), 3: (0, 0)}.items():
        table.count(seat, *numbers)
    assert [seat.score for seat in table.view.seats.values()] == [3 + 5 + 4, 2 + 4 + 4, 1 + 4 + 4]


def test_going_on_regardless_keeps_what_fits(table):
    table.start("pitch").to_counting()
    for seat, fingers in {1: 2, 2: 0, 3: 0}.items():
        table.count(seat, fingers)
    table.touch("Go on regardless")
    assert [seat.score for seat in table.view.seats.values()] == [2, 0, 0]


def test_an_undone_count_keeps_its_numbers_and_can_be_corrected(table):
    table.start("pitch").to_counting()
    for seat, fingers in {1: 0, 2: 2, 3: 1}.items():
        table.count(seat, fingers)
    table.touch("Menu", "Undo", "Undo it")
    table.touch("−", "−", at=2)
    for seat, fingers in {1: 2, 2: 0, 3: 0}.items():
        table.count(seat, fingers)
    assert [seat.score for seat in table.view.seats.values()] == [2, 0, 1]


def test_the_tally_builds_from_last_place_and_then_crowns_the_winner(table):
    table.start(seats=(1, 2, 3, 4)).to_counting().touch("Menu", "Skip", "Skip it")
    appeared = {}
    while isinstance(table.scene.centre, Tally):
        appeared |= {bar.seat: None for bar in table.scene.centre.bars if bar.shown}
        assert "You win" not in repr(table.scene)
        table.wait(0.2)
    assert (list(appeared), table.scene.centre.name) == ([4, 3, 1, 2], "Blue")


def test_a_class_can_be_shown_only_the_winner(table):
    table.start(winner_only=True, ride=0).to_counting().touch("Menu", "Skip", "Skip it")
    for _ in range(60):
        assert isinstance(table.scene.centre, Winner)
        assert not any(letter.isdigit() for panel in table.scene.panels.values() for letter in panel.prompt)
        table.wait(0.25)
    assert table.panel(1).prompt == "You win!"


def test_a_count_is_undone_as_one_step(table):
    table.start("pitch").to_counting()
    for seat in (1, 2, 3):
        table.count(seat, 1)
    table.touch("Menu", "Undo", "Undo it", "Menu", "Undo")
    assert table.dialog.title == "Undo Green's tap?"


def test_a_size_set_in_a_seat_s_menu_is_the_one_confirmed_before_the_ballots(table):
    table.start(ballots="screen").to_voting().touch("more", at=1)
    table.touch("+", "+", "Close", at="centre")
    table.tap(1)
    assert table.view.seats[1].size == 6


def test_the_tally_never_plays_behind_a_pause(table):
    table.start().to_counting().touch("Menu", "Pause", "Menu", "Skip", "Skip it")
    assert isinstance(table.scene.centre, Tally)


def test_after_a_skipped_voter_no_undo_touches_the_ballots(table):
    table.start(ballots="screen").to_voting().tap(1, 2, 3, 1)
    table.touch("Green", "Orange", "Confirm", "Menu", "Skip", "Skip it")
    table.touch("more", at=1)
    table.touch("Undo")
    assert (table.dialog.title, table.dialog.text) == (
        "That cannot be undone",
        "The ballots have been seen, so they stand.",
    )


def test_an_undo_that_changes_the_result_says_so_first(table):
    table.start().to_the_end().touch("Menu", "Undo")
    assert table.dialog.text == "The game goes back to the counting. The result is taken back."
    table.touch("Back", "Close")
    table.touch("more", at=2)
    for text in (
        "That changes the scores, but not the winner.",
        "That changes the result: Blue wins instead.",
    ):
        table.touch("+", "Undo")
        assert table.dialog.text == text
        table.touch("Back")
