"""The two studies of `wordgames bench`."""

from wordgames.bench._caching import test_by_depth, test_by_players, test_by_size, test_from_cold
from wordgames.bench._scaling import test_build

__all__ = ["test_build", "test_by_depth", "test_by_players", "test_by_size", "test_from_cold"]
