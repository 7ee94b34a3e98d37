"""Controls that several panels share: a game's settings, and the choice of map or deck."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets

from nbapp.games.protocol import Variant
from nbapp.games.settings import SettingInfo, described
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import HtmlView, Panel, box, button, shows_errors


def control(about: SettingInfo, value: Any) -> ipywidgets.ValueWidget:
    common = {"value": value, "description": about.label, "tooltip": about.help.replace("`", "")}
    if about.kind is bool:
        explained = (
            {} if about.rare else {"description": f"{about.label}: {about.help[0].lower()}{about.help[1:]}"}
        )
        return ipywidgets.Checkbox(indent=False, **common | explained)
    if about.kind is int:
        return ipywidgets.BoundedIntText(min=about.limits[0], max=about.limits[1], **common)
    return ipywidgets.Dropdown(options=[(label, word) for word, label in about.choices.items()], **common)


class SettingsForm(Panel):
    """A control for each setting of a game, with the rare ones folded away. `chosen` holds the changes."""

    def __init__(self, parent: Panel, changed: Callable[[], None] | None = None) -> None:
        super().__init__("bl-form", parent)
        self.chosen: dict[str, Any] = {}
        self.unfolded = False
        self._changed = changed
        self._usual: dict[str, Any] = {}
        self._abouts: Mapping[str, SettingInfo] = {}
        self._fold, self._common, self._rare = HtmlView(self), box("bl-form"), box("bl-form")
        self.hold([self._common, self._fold, self._rare])

    def show(self, variant: Variant, material: Any, chosen: Mapping[str, Any] | None = None) -> None:
        """It raises if the game cannot be played with this map or deck."""
        rules = variant.resolve_rules(material, {})
        self._abouts = {
            name: about._replace(rare=True) if about.needs and not getattr(rules, about.needs) else about
            for name, about in described(variant.settings, variant.offered).items()
        }
        self._usual = {name: getattr(rules, name) for name in variant.offered}
        self.chosen = {
            name: value for name, value in (chosen or {}).items() if self._usual.get(name, value) != value
        }
        self._draw()

    def do_fold(self) -> None:
        self.unfolded = not self.unfolded
        self._draw()

    def _draw(self) -> None:
        for group, rare in ((self._common, False), (self._rare, True)):
            old = group.children
            names = [
                name
                for name, about in self._abouts.items()
                if about.rare == rare and (self.unfolded or not rare)
            ]
            group.children = [self._control(name) for name in names]
            for widget in old:
                for part in (widget.layout, widget.style, widget):
                    part.close()
        label = "Fewer settings" if self.unfolded else "More settings"
        folded = sum(self._abouts[name].rare for name in self.chosen)
        self._fold.show(
            button(
                label + f" ({folded} changed)" * bool(folded and not self.unfolded),
                "fold",
                cls="bl-link",
                aria_expanded=self.unfolded,
            )
        )

    def _control(self, name: str) -> ipywidgets.ValueWidget:
        widget = control(self._abouts[name], self.chosen.get(name, self._usual[name]))
        widget.observe(lambda change: self._set(name, change.new), "value")
        return widget

    @shows_errors
    def _set(self, name: str, value: Any) -> None:
        self.chosen[name] = value
        if value == self._usual[name]:
            del self.chosen[name]
        if self._changed:
            self._changed()


class MaterialPicker(Panel):
    """A list of the bundled maps or decks and the visitor's own. It calls `changed` when one is picked."""

    def __init__(
        self, parent: Panel, browser: BrowserSession, variant: Variant, changed: Callable[[], None]
    ) -> None:
        super().__init__("bl-form", parent)
        self.browser, self.variant, self._changed = browser, variant, changed
        self.list = ipywidgets.Dropdown()
        self._quiet = False
        self.offer(variant)
        self.list.observe(self._picked, "value")
        self.hold([self.list])
        browser.arrived.listen(self._restock)
        browser.materials_changed.listen(self._restock)

    @property
    def material(self) -> Any:
        return self.browser.material(self.variant, self.list.value)

    def offer(self, variant: Variant, key: str | None = None) -> None:
        """List a game's maps or decks, keeping the choice if it can. This does not call `changed`."""
        options, key = self.browser.materials(variant), key or self.list.value
        self.variant, self._quiet = variant, True
        try:
            self.list.description = variant.material.title()
            self.list.options = [(label, name) for name, label in options.items()]
            self.list.value = key if key in options else next(iter(options))
        finally:
            self._quiet = False

    @shows_errors
    def _restock(self) -> None:
        before = self.list.value
        self.offer(self.variant)
        if self.list.value != before:
            self._changed()

    @shows_errors
    def _picked(self, _change: object) -> None:
        if not self._quiet:
            self.notice.show()
            self._changed()
