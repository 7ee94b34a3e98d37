"""A teacher writes a lesson on a class server, and a pupil takes it."""

import re

from playwright.sync_api import expect

import nbapp
from tests.browser.driving import PHONE, Server

TRACK = nbapp.load_map("classroom").track(("Fir", "Gorse"), 1)


def test_a_lesson_goes_from_the_teachers_keyboard_to_a_pupils_phone(open_tab, tmp_path):
    with Server(tmp_path, "serve", "--class", "--host", "127.0.0.1", "--visitors", "1", links=2) as server:
        teacher = open_tab(server.links[1])
        teacher.press("Lessons")
        teacher.press("Start from the example")
        teacher.press("Step 4")
        why = teacher.page.get_by_role("textbox", name="Why, shown with the answer")
        expect(why).to_have_value(re.compile("^Without Fir"))

        # A pause in typing keeps the words, and the answer to it takes no space away.
        why.fill("<b>Only</b> ")
        expect(teacher.page.get_by_role("button", name="Undo the last change")).to_be_enabled()
        teacher.settle()
        why.press_sequentially("one track is left.")
        expect(why).to_have_text("<b>Only</b> one track is left.")
        teacher.settle()
        teacher.page.reload()
        teacher.ready()
        expect(why).to_have_value("<b>Only</b> one track is left.")
        for _ in range(3):
            teacher.press("Earlier")
        assert teacher.overflow() == [0, 0]
        teacher.press("Publish")

        pupil, heard = open_tab("", size=PHONE, touch=True), []
        pupil.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: heard.append(str(f))))
        pupil.page.goto(server.links[0])
        pupil.ready()
        pupil.fill("Nickname", "Sam")
        pupil.press("Join")
        pupil.press("Lessons")
        pupil.press("Start: Two ways round")
        pupil.act("draw_card")
        expect(pupil.find(".ls-wrong")).to_be_in_viewport()
        assert not any("one track is left" in frame or "Through Fir" in frame for frame in heard)
        pupil.click_track(TRACK)
        pupil.act("confirm")
        assert pupil.text(".ls-right") == "Right! <b>Only</b> one track is left."
        assert any("one track is left" in frame for frame in heard)
        assert pupil.overflow()[0] == 0
