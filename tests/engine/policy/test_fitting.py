from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from doublesix import Rules
from doublesix.engine.policy import weights
from doublesix.engine.policy.network import INPUTS, SHAPES, network_of
from tools.fit_policy import __main__ as command
from tools.fit_policy.fit import Fit
from tools.fit_policy.learner import Learner, Pass
from tools.fit_policy.self_play import Table

BLOCK = [Rules.preset("block")]


def stepped(fit, steps, batches=1):
    with ThreadPoolExecutor(batches) as pool:
        for _ in range(steps):
            fit.step(pool, batches)
    return fit


def test_the_gradient_is_the_slope_of_the_logits():
    generator = np.random.default_rng(0)
    layers, nudges = ([generator.normal(0, size, shape) for shape in SHAPES] for size in (0.2, 1e-7))
    inputs, push = generator.normal(size=(50, INPUTS)), generator.normal(size=50)
    before, after = Pass(layers, inputs), Pass([*map(np.add, layers, nudges)], inputs)
    foreseen = sum((slope * nudge).sum() for slope, nudge in zip(before.gradient(push), nudges, strict=True))
    assert push @ (after.logits - before.logits) == pytest.approx(foreseen, rel=1e-3)


def test_a_learner_begins_where_the_given_weights_left_off():
    layers, generator = weights.layers("partners"), np.random.default_rng(0)
    inputs = Table(BLOCK[0]).choices(None, generator).inputs
    begun = Learner.begin(inputs, layers, generator).layers()
    assert Pass(begun, inputs).logits == pytest.approx(Pass(layers, inputs).logits, abs=1e-2)


def test_self_play_from_nothing_soon_beats_greedy():
    fit = Fit.begin(BLOCK)
    untaught = Table(BLOCK[0]).duel(network_of(*fit.learner.layers()), None, 2000).mean()
    point = stepped(fit, 60).measure(2000)
    assert point.over_greedy > 1.5 > untaught
    assert point.over_half > point.error


def test_a_fit_that_is_stopped_and_resumed_ends_as_one_that_was_not(tmp_path):
    stepped(Fit.begin(BLOCK), 2, batches=2).save(tmp_path / "block.npz")
    resumed = stepped(Fit.load(BLOCK, tmp_path / "block.npz"), 2, batches=2)
    whole = stepped(Fit.begin(BLOCK), 4, batches=2)
    for averaged in (False, True):
        np.testing.assert_equal(*(fit.learner.layers(averaged=averaged) for fit in (resumed, whole)))


def test_the_command_carries_on_with_its_curve_and_ships_only_when_asked(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(weights, "FOLDER", tmp_path / "fitted")
    monkeypatch.setattr(command, "DEALS", 50)
    usual = ["block", "--afresh", "--folder", str(tmp_path), "--workers", "1", "--minutes"]
    command.main([*usual, "1e-9"])
    first = capsys.readouterr().out
    assert not weights.FOLDER.exists()
    command.main([*usual, str(Fit.load(BLOCK, tmp_path / "block.npz").minutes + 1e-9), "--ship"])
    second = capsys.readouterr()
    assert second.out.startswith(first)
    assert f"Carrying on from {tmp_path / 'block.npz'}" in second.err
    assert f"Wrote {weights.FOLDER / 'block.npz'}" in second.err
    fit = Fit.load(BLOCK, tmp_path / "block.npz")
    assert [point.steps for point in fit.curve] == [1, 2]
    np.testing.assert_equal(weights.layers("block"), fit.learner.layers(averaged=True))


def test_weights_that_were_never_fitted_are_not_shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "FOLDER", tmp_path / "fitted")
    with pytest.raises(SystemExit, match="nothing to ship"):
        command.main(["block", "--afresh", "--folder", str(tmp_path), "--minutes", "0", "--ship"])
    assert not weights.FOLDER.exists()


def test_an_unknown_name_is_refused(capsys):
    with pytest.raises(SystemExit):
        command.main(["blok"])
    assert "no weights called blok" in capsys.readouterr().err
