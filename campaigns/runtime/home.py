"""Where state that belongs to no run is kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home_path() -> Path:
    """Where the home is, whether or not it exists yet."""
    folder = Path(os.environ.get("WORLDSEQ_HOME") or user_data_path("worldseq"))
    return folder.expanduser().absolute()


def home() -> Path:
    folder = home_path()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
