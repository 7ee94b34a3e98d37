"""A rail game behind PettingZoo's agent-environment cycle."""

import random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from nbapp.errors import IllegalMove, InputError, require_int, unknown
from nbapp.games.game import Game
from nbapp.games.protocol import Move
from nbapp.games.rails.view import RailView
from nbapp.learning.actions import every_action, legal_actions
from nbapp.learning.observations import Encoder

LARGEST = 1e9


class RailEnv(AECEnv):
    """Make one with `nbapp.env`. Agent `player_N` has seat N."""

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        self.game, self.render_mode = game, render_mode
        self.metadata = {
            "name": f"branchline_{game.name}_v0",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.actions = list(every_action(game.material, game.rules))
        self.encoder = Encoder(game.material, game.players, game.rules)
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, (self.encoder.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._seeds = random.Random()
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the game that `new_game` deals from this seed. Later deals without a seed follow from it."""
        if seed is None:
            seed = self._seeds.randrange(10**12)
        else:
            self._seeds.seed(seed := require_int("seed", seed))
        old = self.game
        self.game = Game(old.variant, old.material, old.players, seed, old.settings, old.house_rules)
        self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = (
            dict.fromkeys(self.agents, 0.0),
            dict.fromkeys(self.agents, 0.0),
        )
        self.terminations, self.truncations = (
            dict.fromkeys(self.agents, False),
            dict.fromkeys(self.agents, False),
        )
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._await_move()

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.possible_agents:
            raise unknown("agent", agent, self.possible_agents)
        seat, mask = self.possible_agents.index(agent), np.zeros(len(self.actions), np.int8)
        if seat == self.game.seat:
            mask[[*self.legal_moves]] = 1
        return {"observation": self.encoder.encode(self._view(seat)), "action_mask": mask}

    def step(self, action: Any) -> None:
        """An action that the mask rules out raises IllegalMove and changes nothing."""
        if not self.agents:
            raise InputError("The game is over: call reset.")
        if self.game.over:
            self._was_dead_step(action)
            return
        number = require_int(
            "action", action.item() if isinstance(action, np.ndarray) and action.size == 1 else action
        )
        if number not in self.legal_moves:
            raise IllegalMove(f"Action {number} is not legal now. Choose one where action_mask is 1.")
        self.game.history.advance(self.legal_moves[number])
        self._await_move()

    def _view(self, seat: int) -> RailView:
        view: RailView = self.game.history.state.view(seat, ())
        return view

    def _await_move(self) -> None:
        self.legal_moves: dict[int, Move] = {}
        """The move that each legal action number would make."""
        if (seat := self.game.seat) is None:
            self._reward()
            return
        self.agent_selection = self.possible_agents[seat]
        for action, move in legal_actions(self.game, self._view(seat).offer):
            self.legal_moves.setdefault(self._numbers[action], move)

    def _reward(self) -> None:
        """Alone, the score. Otherwise 1 for a win and -1 for a loss, or 0 if nobody won or nobody lost."""
        game, winners = self.game, self.game.winners
        for seat, (agent, score) in enumerate(zip(self.agents, game.scores(), strict=True)):
            if game.players == 1:
                self.rewards[agent] = float(score["total"])
            elif 0 < len(winners) < game.players:
                self.rewards[agent] = 1.0 if seat in winners else -1.0
            self.terminations[agent], self.truncations[agent] = game.finished, not game.finished
            self.infos[agent] = {"score": score["total"]}
        self._accumulate_rewards()

    def render(self) -> str | None:
        """With `render_mode="ansi"`, what an onlooker saw of the last move."""
        if self.render_mode is None:
            return None
        history = self.game.history
        seen = (history.state.seen(event, None) for event in history.head.events)
        return "\n".join(self.game.variant.describe(event, self.possible_agents) for event in seen)

    def close(self) -> None:
        """There is nothing to release."""
