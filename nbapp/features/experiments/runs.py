"""An experiment that has been run, and how it is kept."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nbapp.analysis.experiments import Experiment
from nbapp.analysis.storage import table_from_json, table_to_json
from nbapp.errors import InputError
from nbapp.features.experiments.design import ExperimentDesign
from nbapp.formats.serialize import decode, encode
from nbapp.session.visitor_data import VisitorData

if TYPE_CHECKING:
    import pandas as pd

KIND, VERSION, MOST_KEPT = "experiment", 1, 10


@dataclass(frozen=True, eq=False)
class ExperimentRun:
    """It has its own copy of the design and the maps, so that later changes cannot alter what it says."""

    name: str
    """The time of its start. Each run is stored apart, so that one tab never overwrites another's."""
    design: ExperimentDesign
    materials: dict[str, Any]
    experiment: Experiment
    table: pd.DataFrame | None = None
    """None until a game has ended."""


def new_run(design: ExperimentDesign, materials: dict[str, Any]) -> ExperimentRun:
    return ExperimentRun(f"{time.time_ns():020}", design, materials, design.experiment(materials))


def save_run(data: VisitorData, run: ExperimentRun) -> None:
    """The oldest runs make room."""
    if run.table is not None:
        stored = {
            "version": VERSION,
            "design": encode(run.design),
            "materials": {key: material.to_data() for key, material in run.materials.items()},
            "table": table_to_json(run.table),
        }
        data.put(KIND, run.name, stored)
        for name in data.names(KIND)[:-MOST_KEPT]:
            data.put(KIND, name, None)


def load_run(data: VisitorData, name: str) -> ExperimentRun | None:
    if (stored := data.get(KIND, name)) is None:
        return None
    if stored["version"] > VERSION:
        raise InputError("A newer Branchline saved the last experiment; upgrade to see it.")
    design = decode(ExperimentDesign, stored["design"], "The stored experiment")
    materials = {key: design.variant.restore(item) for key, item in stored["materials"].items()}
    return ExperimentRun(
        name, design, materials, design.experiment(materials), table_from_json(stored["table"])
    )
