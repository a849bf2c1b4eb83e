"""Where games are kept unless the user says otherwise."""

from __future__ import annotations

from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("doublesix", appauthor=False)
