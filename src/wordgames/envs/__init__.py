"""PettingZoo environments, for reinforcement learning. They need the ``envs`` extra.

Each is a versioned module: what an action or an observation means never changes within one.
"""

from wordgames._support.extras import imported

# If the extra is missing, this raises an error that says how to install it.
imported("pettingzoo", "envs")

from wordgames.envs import ghost_v0, scrabble_v0  # noqa: E402

__all__ = ["ghost_v0", "scrabble_v0"]
