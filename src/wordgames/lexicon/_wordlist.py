"""Pickles from the first release name `Skipped` by this module. Nothing else imports it."""

from wordgames.lexicon._formats.options import Skipped

__all__ = ["Skipped"]
