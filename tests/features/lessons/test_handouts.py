import io

import pytest
from pypdf import PdfReader

from nbapp.cli import main
from nbapp.features.lessons.course import LESSONS
from nbapp.features.lessons.handouts import handout


def read(data):
    pages = PdfReader(io.BytesIO(data)).pages
    return len(pages), "".join("".join(page.extract_text() for page in pages).split())


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.number)
@pytest.mark.slow
def test_a_worksheet_is_one_sheet_with_every_question_and_only_the_teacher_has_the_reasons(lesson):
    (sides, pupil), (_, teacher) = (read(handout(lesson, answers)[1]) for answers in (False, True))
    assert sides == 2
    for task in (step.build({}) for step in lesson.steps):
        ask, why, answer = ("".join(text.split()) for text in (task.ask, task.why, task.answer))
        assert ask in pupil
        assert why not in pupil
        assert answer + why in teacher
    assert "44–50Together." in teacher


@pytest.mark.slow
def test_the_command_writes_a_lessons_two_files_or_says_why_not(tmp_path, capsys):
    folder = tmp_path / "new" / "sheets"
    assert not main(["worksheets", "2", "--paper", "letter", "--out", str(folder)])
    assert sorted(file.name for file in folder.iterdir()) == [
        "lesson-2-answers.pdf",
        "lesson-2-worksheet.pdf",
    ]
    pages = PdfReader(folder / "lesson-2-worksheet.pdf").pages
    assert [page.mediabox.width for page in pages] == [612, 612]
    assert main(["worksheets", "9", "--out", str(folder)]) == 2
    assert main(["worksheets", "--out", str(folder / "lesson-2-answers.pdf")]) == 2
    assert "cannot be used as a folder" in capsys.readouterr().err
