"""The pages of a class, with no browser."""

import csv

from nbapp.dashboard import PANELS
from nbapp.features.classroom.pupil import PupilPage
from nbapp.features.classroom.teacher import TeacherPage
from nbapp.folders import home
from tests.page import Dashboard

SPACES = "Your answer, in spaces"
"""The field of lesson 2's first step, whose answer is 8."""


def teacher_page(section=None):
    page = Dashboard(page=TeacherPage(PANELS), visitor="b" * 32)
    return page.press(section) if section else page


def pupil_page(nickname=None, letter="a", **address):
    page = Dashboard(page=PupilPage(PANELS), visitor=letter * 32, **address)
    return page.fill("Nickname", nickname).press("Join") if nickname else page


def part(teacher, kind):
    """One of the panels of the section on show, even if it is hidden."""
    panel = teacher.widget.panels["Class"]
    return next(child for child in panel.sections[panel.section].children if isinstance(child, kind))


def downloaded_rows(page):
    return list(csv.DictReader(page.press("CSV").downloads[-1][1].decode("utf-8-sig").splitlines()))


def stored_bytes():
    return b"".join(file.read_bytes() for file in home().glob("branchline.sqlite*"))
