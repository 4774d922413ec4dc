import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest
import torch

import oudler
from oudler import _core
from oudler.train import config
from oudler.train.__main__ import main
from oudler.train.model import Batch, Network, clipped

TINY = """
checkpoint-minutes = 0.03
match = [{ rival = "random", deals = 200 }]
[size]
opening = { suits = [32], trunk = [32], head = [] }
play = { suits = [32], trunk = [32], head = [32] }
value = { suits = [32], trunk = [32], head = [] }
belief = { suits = [32], trunk = [32], head = [] }
[self-play]
worlds = [1, 1]
depth = [1, 1]
[optimiser]
batch = 200
"""


@pytest.fixture
def arguments(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    return ["--out", str(tmp_path / "run"), "--settings", str(tmp_path / "tiny.toml"), "--threads", "1"]


@pytest.fixture
def train(monkeypatch):
    def train(*words):
        monkeypatch.setattr(sys, "argv", ["train", *words])
        main()

    return train


def curve(folder):
    with (folder / "curve.csv").open() as rows:
        return [{name: float(value) for name, value in row.items() if value} for row in csv.DictReader(rows)]


def test_a_killed_training_goes_on_and_its_network_plays(tmp_path, arguments, train):
    folder = tmp_path / "run"
    with subprocess.Popen([sys.executable, "-m", "oudler.train", "tarot4", *arguments]) as process:
        while process.poll() is None and not (
            (folder / "curve.csv").exists() and curve(folder)[-1]["steps"] > 60
        ):
            time.sleep(0.05)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    before = curve(folder)
    train("tarot4", *arguments, "--minutes", str(before[-1]["minutes"] + 0.06))
    after = curve(folder)
    assert after[: len(before)] == before and after[-1]["steps"] > before[-1]["steps"]
    assert after[-1]["belief loss"] < after[0]["belief loss"]
    assert "edge over random" in (folder / "curve.svg").read_text()

    command = ["tournament", "tarot4", f"net:weights={folder / 'net.safetensors'}", "random", "--json"]
    played = subprocess.run([sys.executable, "-m", "oudler", *command], check=True, capture_output=True)
    assert json.loads(played.stdout)["pairs"][0]["edge"]["low"] > 100


def test_two_processes_train_one_network(tmp_path, arguments):
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--local-addr=127.0.0.1"]
    torchrun += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0"]
    loopback = os.environ | {"GLOO_SOCKET_IFNAME": "lo"}
    subprocess.run(
        [*torchrun, "-m", "oudler.train", "tarot3", *arguments, "--minutes", "0.02"], check=True, env=loopback
    )
    last = curve(tmp_path / "run")[-1]
    assert last["positions"] >= 2 * 200 * last["steps"] > 0
    assert oudler.Bot(f"net:weights={tmp_path / 'run/net.safetensors'}", "tarot3")


def test_a_shipped_network_is_the_start_of_one_for_other_rules(tmp_path, arguments, train):
    train("tarot5", *arguments, "--start", "tarot4", "--rules", "basic", "--minutes", "0.0001")
    trained = Network.load("tarot5", (tmp_path / "run/net.safetensors").read_bytes())
    shipped = Network.load("tarot4", _core.networks("tarot4")[2])
    for ours, theirs in zip(trained.parameters(), shipped.parameters(), strict=True):
        assert torch.allclose(ours, theirs, atol=0.02)
    with pytest.raises(SystemExit, match="holds the training of another network"):
        train("tarot3", *arguments)
    with pytest.raises(SystemExit, match="was trained with another --rules"):
        train("tarot5", *arguments)
    (tmp_path / "house.toml").write_text("[tarot]\nbase = 30")
    with pytest.raises(SystemExit, match="was trained with another --scoring"):
        train("tarot5", *arguments, "--rules", "basic", "--scoring", str(tmp_path / "house.toml"))
    torch.save({"epoch": 3}, tmp_path / "run/checkpoint.pt")
    with pytest.raises(SystemExit, match="is not a checkpoint of this trainer"):
        train("tarot5", *arguments)


@pytest.mark.parametrize(
    ("words", "settings", "cause"),
    [
        ([], "[optimiser]\nrat = 1", "`optimiser.rat` is no setting: choose from batch"),
        ([], "minutes = 'ten'", "`minutes` must be like"),
        ([], "minutes = ", "cannot use .*tiny.toml: Invalid value"),
        ([], "[optimiser]\nbatch = 0", "`optimiser.batch` must be above 0"),
        ([], "[size]\nplay = { trunk = [100] }", "`play.trunk.0` is 100 wide, and must be a multiple of 32"),
        ([], "[size]\nplay = { trunk = [] }", "`size.play.trunk` needs a layer"),
        ([], "[self-play]\nworlds = [0, 1]", "`worlds` must be from 1"),
        ([], "[self-play]\nworlds = [1]", "`self-play.worlds` must be two values"),
        ([], "match = [{ rival = 'rulle' }]", "rulle"),
        (["--start", "barbu"], "", "a network for barbu cannot be the start of one for tarot4"),
        (["--start", "nowhere"], "", "--start cannot use nowhere"),
        (["--out", "a,b"], "", "--out cannot hold a comma"),
        (["--rules", "mine"], "", "mine"),
        (["--minutes", "nan"], "", "`minutes` must be"),
    ],
)
def test_bad_input_is_named_before_any_training(tmp_path, arguments, train, words, settings, cause):
    (tmp_path / "tiny.toml").write_text(settings)
    with pytest.raises(SystemExit, match=cause):
        train("tarot4", *arguments, *words)
    assert not list(tmp_path.glob("run/*"))


def test_rust_and_pytorch_agree(game, monkeypatch):
    """They differ only in that Rust rounds each activation to a 32nd."""
    file, settings = _core.networks(game)[2], config.settings(game, None)["self-play"]
    settings |= {"worlds": [1, 1], "depth": [1, 1], "horizon": 1, "valued": [0.2, 0.2]}
    samples = _core.SelfPlay(game, None, file, settings, 1).samples(10_000, file)
    for part, arrays in zip(Network.load(game, file).parts, samples, strict=True):
        batch, answers = Batch.of(arrays, torch.device("cpu")), torch.from_numpy(arrays["answers"])
        with torch.no_grad(), monkeypatch.context() as patch:
            assert (part(batch) - answers).square().mean().sqrt() < 0.05, part.shape.name
            patch.setattr("oudler.train.model.clipped", lambda sums: clipped(sums).mul(32).round() / 32)
            errors = (part(batch) - answers).abs()
        # A sum that is all but halfway between two 32nds may still round the other way.
        assert (errors > 1e-4).float().mean() < 0.01 and errors.max() < 0.25, part.shape.name


def test_a_widened_network_answers_as_before():
    file = _core.networks("tarot4")[2]
    wide = {"suits": [128, 96], "trunk": [256], "head": [96, 64]}
    network = Network.load("tarot4", file)
    widened = Network.load("tarot4", file, {part.shape.name: wide for part in network.parts})
    samples = _core.SelfPlay(
        "tarot4", None, widened.save(), config.settings("tarot4", None)["self-play"], 1
    ).samples(500)
    for old, new, arrays in zip(network.parts, widened.parts, samples, strict=True):
        batch = Batch.of(arrays, torch.device("cpu"))
        assert new.trunk.context.out_features == 256 and torch.allclose(old(batch), new(batch), atol=1e-4)


def test_dithered_weights_are_right_on_average():
    network = Network("barbu", config.settings("barbu", None)["size"])

    def error(**options):
        copies = [Network.load("barbu", network.save(**options)).play.trunk.context.weight for _ in range(16)]
        return (torch.stack(copies).mean(0) - network.play.trunk.context.weight).square().mean().sqrt()

    assert error(dithered=True) < 0.5 * error()
