"""The documented way to an Analyzer that follows the user's settings."""

from answersift.user.settings import configured_analyzer

__all__ = ["configured_analyzer"]
