"""Opening the notebooks in JupyterLab."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from nbapp.errors import InputError
from nbapp.folders import bundled

EXTENSIONS = Path(__file__).parent / "static" / "labextensions"


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy those that the folder lacks, and return them. None is overwritten."""
    source, copied = bundled("notebooks"), []
    for notebook in sorted(source.rglob("*.ipynb")):
        target = folder / notebook.relative_to(source)
        if ".ipynb_checkpoints" not in notebook.parts and not target.exists() and not target.is_symlink():
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(notebook, target)
            except OSError as error:
                raise InputError(f"{target}: cannot be written ({error.strerror}).") from None
            copied.append(target)
    return copied


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab until it is interrupted, with nothing asked of the internet."""
    from jupyterlab.labapp import LabApp

    offline = [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    own = [f"--ServerApp.root_dir={folder.resolve()}", f"--LabApp.extra_labextensions_path={EXTENSIONS}"]
    LabApp.launch_instance([*own, "--allow-root", *offline, *options])
