from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from unittest.mock import patch

import pytest

from tests.support.engine_priority import at_usual_priority


@pytest.fixture(autouse=True, scope="module")
def engine_at_usual_priority():
    def process(_, target, **options):
        return SpawnProcess(target=partial(at_usual_priority, target), **options)

    with patch.object(SpawnContext, "Process", process):
        yield
