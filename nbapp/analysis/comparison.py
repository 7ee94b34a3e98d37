"""Comparing groups of an experiment's rows on the deals that they share."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

from nbapp.analysis.intervals import Estimate, estimate, is_share
from nbapp.analysis.labels import group_name
from nbapp.analysis.setups import NO_RULE
from nbapp.errors import InputError, unknown

if TYPE_CHECKING:
    import pandas as pd

Key = tuple[Any, ...]
"""A group's value in each column that the rows are grouped by."""
MEAN = ["mean", "low", "high"]
DIFFERENCE = ["difference", "difference_low", "difference_high"]
COLUMNS = ("measure", "note", "deals", *MEAN, *DIFFERENCE)
"""Programs slice the numbers from the end, so `note` goes before them."""
_ALL_BUT_SETTINGS = ("game", "map", "deck", "seed", "seats", "seat")


def _pulls(deals: pd.DataFrame) -> tuple[float, pd.Series]:
    """The mean of all rows, and each deal's part in its error."""
    rows = deals["count"].sum()
    mean = float(deals["sum"].sum() / rows)
    return mean, (deals["sum"] - mean * deals["count"]) / rows


def _variance(pulls: pd.Series) -> float:
    return float((pulls**2).sum()) * len(pulls) / max(1, len(pulls) - 1)


def _mean(deals: pd.DataFrame, share: bool) -> Estimate:
    mean, pulls = _pulls(deals)
    return estimate(mean, _variance(pulls), len(deals), share)


def _difference(deals: pd.DataFrame, baseline: pd.DataFrame, share: bool) -> Estimate:
    both = deals.index.intersection(baseline.index)
    if both.empty:  # different deals are independent, which makes for a wider interval but a true one
        one, other = _mean(deals, share), _mean(baseline, share)
        gap = one.mean - other.mean
        below = math.hypot(one.mean - one.low, other.high - other.mean)
        return Estimate(gap, gap - below, gap + math.hypot(one.high - one.mean, other.mean - other.low))
    (mean, pulls), (base, base_pulls) = _pulls(deals.loc[both]), _pulls(baseline.loc[both])
    gap, variance = mean - base, _variance(pulls - base_pulls)
    found = estimate(gap, variance, len(both))
    if not share or len(both) < 2:
        return found
    if variance < 1e-15:
        # Every deal agreed. This is the share of deals that could still differ and yet all have been missed.
        unseen = 1 - 0.025 ** (1 / len(both))
        return Estimate(gap, gap - unseen * (1 + gap), gap + unseen * (1 - gap))
    return Estimate(gap, max(-1, found.low), min(1, found.high))


def _column_names(by: Any) -> list[Any]:
    """A table's column may be named by anything, so each is checked against the table."""
    return list(by) if isinstance(by, Iterable) and not isinstance(by, str) else [by]


def grouped(results: pd.DataFrame, by: str | Sequence[str], measure: str) -> dict[Key, pd.DataFrame]:
    """Each group's seeds and values, in the order that the groups first appear."""
    import pandas as pd

    if not isinstance(results, pd.DataFrame):
        raise InputError(f"results must be rows of simulate's table, not {results!r:.60}.")
    keys = _column_names(by)
    for name in (*keys, measure, "seed"):
        if not isinstance(name, Hashable) or name not in results:
            raise unknown("column", name, map(str, results.columns))
    rows = results[results[measure].notna()]
    if rows.empty or not keys:
        raise InputError(f"There is nothing to compare: no row has a value for {measure}, or by is empty.")
    try:
        values = pd.DataFrame({"seed": rows["seed"], "value": rows[measure].astype(float)})
    except (TypeError, ValueError):
        raise InputError(f"The column {measure} does not hold numbers.") from None
    return dict(iter(values.groupby([rows[key] for key in keys], sort=False, dropna=False)))


def unchanged_groups(results: pd.DataFrame, by: Sequence[str]) -> dict[Key, list[Key]]:
    """For each group, the others that had different settings or house rules and yet played the very same games."""
    import pandas as pd

    if not {"game_checksum", "settings"} <= {*results}:
        return {}
    rows = results[["game_checksum", "settings"]].fillna({"settings": ""})
    if "house_rules" in results:
        rows["settings"] = (
            rows["settings"].astype(str) + " " + results["house_rules"].fillna(NO_RULE).to_numpy()
        )
    if rows["settings"].nunique() < 2:
        return {}
    alike = [name for name in _ALL_BUT_SETTINGS if name in results]
    rows["place"] = pd.util.hash_pandas_object(results[alike], index=False).to_numpy()
    # A group has several games at one place when it spans another swept setting.
    groups = {
        key: (set(part["settings"]), part.groupby("place")["game_checksum"].agg(["sum", "count"]))
        for key, part in rows.groupby([results[name] for name in by], sort=False, dropna=False)
    }
    found: dict[Key, list[Key]] = {}
    for (one, (settings, games)), (other, (other_settings, other_games)) in combinations(groups.items(), 2):
        if settings.isdisjoint(other_settings) and _same_games(games, other_games):
            found.setdefault(one, []).append(other)
            found.setdefault(other, []).append(one)
    return found


def _same_games(one: pd.DataFrame, other: pd.DataFrame) -> bool:
    both = one.join(other.add_suffix("_other"), how="inner")
    both = both[both["count"] == both["count_other"]]  # an experiment may have been cut short
    return not both.empty and bool((both["sum"] == both["sum_other"]).all())


def compare(
    results: pd.DataFrame, by: str | Sequence[str] = "bot", measure: str = "score", *, baseline: Any = None
) -> pd.DataFrame:
    """Each group's mean, and its difference from the baseline on the deals that both played.

    Parameters
    ----------
    results : pandas.DataFrame
        Rows from `simulate`.
    by : str or list of str
        The columns whose values make the groups.
    measure : str
        A column of numbers, or of true and false.
    baseline : optional
        A value of `by`, or a tuple if that is several columns. By default, the first group.

    Returns
    -------
    pandas.DataFrame
        A row for each group: the columns of `by`, `measure`, `deals`, the `mean` with its 95% interval from
        `low` to `high`, and likewise `difference`, `difference_low` and `difference_high`. `note` is empty
        unless a compared setting never came into play.

    Examples
    --------
    >>> import nbapp
    >>> results = nbapp.simulate("solo", "classroom", games=3, sweep={"four_card": [False, True]}, jobs=1)
    >>> print(nbapp.compare(results, by="four_card").note[1])
    The change never came into play: “Four-card rule: on” gave the same games as “Four-card rule: off”.
    """
    import pandas as pd

    keys = _column_names(by)
    groups = {
        key: rows.groupby("seed")["value"].agg(["sum", "count"])
        for key, rows in grouped(results, keys, measure).items()
    }
    base = (
        next(iter(groups)) if baseline is None else baseline if isinstance(baseline, tuple) else (baseline,)
    )
    if base not in list(groups):
        raise unknown("group", baseline, [", ".join(map(str, key)) for key in groups])
    share, unchanged = is_share(results, measure), unchanged_groups(results, keys)
    order, rows = list(dict.fromkeys([base, *groups])), []
    for key, deals in groups.items():
        gap = Estimate(math.nan) if deals is groups[base] else _difference(deals, groups[base], share)
        same = [earlier for earlier in order[: order.index(key)] if earlier in unchanged.get(key, ())]
        note = _never_came_into_play(keys, same[0], key) if same else ""
        rows.append((*key, measure, note, len(deals), *_mean(deals, share), *gap))
    return pd.DataFrame(rows, columns=[*keys, *COLUMNS])


def _never_came_into_play(by: Sequence[str], before: Key, after: Key) -> str:
    both = f"“{group_name(by, after)}” gave the same games as “{group_name(by, before)}”"
    return f"The change never came into play: {both}."
