from nbapp.bots import registry
from nbapp.bots.bucket import planner
from tests.features.classroom.test_challenge import second_tab, set_challenge, tab, teacher  # noqa: F401


def test_a_pupil_is_never_asked_about_a_steal_that_they_cannot_stop(teacher):  # noqa: F811
    for number in range(30):
        challenge, pupil = set_challenge(teacher, "bucket", special_items=False), tab(f"Pupil {number}")
        session = pupil.play_challenge(challenge.id)
        while not session.game.over:
            assert session.view.step != "answer"
            session.play(registry.choose(session.game, planner))
        if any(node.seat in session.people and node.move.kind == "allow" for node in session.line[1:]):
            assert second_tab(pupil).play_challenge(challenge.id).game.events == session.game.events
            return
    raise AssertionError("Nobody stole from the pupil.")
