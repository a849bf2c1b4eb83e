from types import SimpleNamespace

from doublesix import Rules, arena
from doublesix.arena import workers


def test_windows_is_asked_for_no_larger_a_pool_than_it_allows(monkeypatch):
    real, asked = workers.ProcessPoolExecutor, []

    def pool(count, *rest):
        asked.append(count)
        return real(1, *rest)

    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    assert arena.run("random", "greedy", Rules.preset("block"), rounds=200, workers=64).rounds == 200
    assert asked == [61]
