"""The side tabs that the rail games add."""

from nbapp.features.play.side_tabs import TabEntry

TABS = (TabEntry("Why", "rails.why:WhyTab", lambda session: session.game.rules.blocker),)
