"""What `branchline site` refuses, and how it replaces an earlier build. The browser test builds a real one."""

import pytest

import nbapp
from nbapp.board.writing import as_zip
from nbapp.cli import main
from nbapp.errors import InputError
from nbapp.serving.site.folder import write_site
from nbapp.serving.site.packs import own_files


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_new_build_removes_the_old_ones_files_and_leaves_the_hosts(tmp_path):
    write_site(tmp_path, {"files/old.js": b"", "index.html": b"1"})
    (tmp_path / "CNAME").touch()

    write_site(tmp_path, {"files/new.js": b"", "index.html": b"2"})

    assert names(tmp_path) == ["CNAME", "branchline-site.json", "files/new.js", "index.html"]


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize("name", ["essay.txt", "files/essay.txt"])
def test_a_folder_with_other_files_is_refused_untouched(tmp_path, capsys, earlier, name):
    out = tmp_path / "out"
    if earlier:
        write_site(out, {"index.html": b""})
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text("mine")
    before = names(out)

    assert main(["site", "--out", str(out)]) == 2

    assert "essay.txt" in capsys.readouterr().err
    assert names(out) == before


def test_somebody_elses_index_page_is_not_taken_for_an_earlier_build(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match=r"other files \(index.html\)"):
        write_site(tmp_path, {"index.html": b""})


def test_a_map_cannot_take_another_maps_name(tmp_path):
    (path := tmp_path / "map.zip").write_bytes(as_zip(nbapp.load_map("classroom").renamed("USA")))

    assert own_files(["usa"], []) == {}
    with pytest.raises(InputError, match="already has a map called USA"):
        own_files([str(path)], [])


@pytest.mark.slow
def test_with_no_network_and_no_cache_it_says_what_it_needs(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BRANCHLINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))

    assert main(["site", "--out", str(tmp_path / "out")]) == 2

    assert "The first build needs the internet" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
