import engine as e
from tests.engine.play import Playing, card


def test_the_shortest_name_starts_counting_composed_letters_and_digits():
    assert Playing("pitch", names=["Anna", "Z-o-e\u0308", "Bob"]).view.waiting_for == (2,)
    assert Playing("pitch", names=["Anna", "Zoe", "Bob"], first=1).view.waiting_for == (1,)


def test_turns_go_clockwise_past_those_who_have_finished():
    table = Playing("pitch", seats=(2, 4, 6)).do(e.Finish(2), e.Ready(4))
    assert table.refused(e.Ready(4)) == "not_your_turn"
    assert table.do(e.Ready(6)).view.waiting_for == (4,)


def test_each_number_taken_gives_the_others_a_card_and_the_last_turn_is_final():
    table = Playing("pitch").do(e.Finish(1), e.Finish(2), e.Ready(3))
    assert [(seat.place, seat.hand) for seat in table.view.seats.values()] == [(1, 5), (2, 6), (3, 7)]


def test_a_story_holds_no_more_cards_than_the_hand():
    table = Playing("pitch").to_telling().do(e.Begin(1), *(e.Play(1, card("character")) for _ in range(5)))
    assert table.refused(e.Play(1, card("setting"))) == "hand_full"


def test_jurors_point_too_and_a_tie_goes_to_the_lower_number():
    table = Playing("pitch", jury=1).to_counting().do(e.Received(3, 2))
    assert table.view.phase == "counting"
    assert table.do(e.Received(2, 2)).view.winner == 2
