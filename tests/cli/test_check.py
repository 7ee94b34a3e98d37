import json

from nbapp.cli import main


def test_check_counts_a_map(capsys):
    assert main(["check", "usa", "--json"]) == 0

    counts = {"cities": 36, "links": 78, "tracks": 100, "spaces": 309, "tickets": 30, "warnings": []}
    counts |= {"tunnels": 0, "ferries": 0, "long_tickets": 0}
    assert json.loads(capsys.readouterr().out) == counts


def test_check_counts_tunnels_ferries_and_long_tickets(capsys):
    assert main(["check", "europe"]) == 0

    lines = {" ".join(line.split()) for line in capsys.readouterr().out.splitlines()}
    assert {"tunnels 18", "ferries 13", "long tickets 6"} <= lines


def test_check_shows_warnings_to_people(tmp_path, capsys):
    (tmp_path / "routes.csv").write_text("Ash,Elm,2")

    assert main(["check", str(tmp_path)]) == 0
    out = capsys.readouterr().out
    assert "Warning: routes.csv: No colours were found" in out
    assert "Warning: The map is too small for 45 trains" in out


def test_check_lists_bad_settings_with_bad_rows(tmp_path, capsys):
    (tmp_path / "routes.csv").write_text("from,to,length,colour\nAsh,Elm,2,rde")
    (tmp_path / "map.toml").write_text("trians = 30\nstations = 99")

    assert main(["check", str(tmp_path), "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert all(words in err for words in ("Did you mean 'red'?", "Did you mean 'trains'?", "from 0 to 5"))
