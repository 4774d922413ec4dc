"""Clones the play of `rule` into a small network, in NumPy alone, and enters the clone against it."""

import tempfile

import numpy as np
from numpy.typing import NDArray

import oudler

GAME, DEALS, HIDDEN, RATE = "barbu", 40_000, 96, 3e-3
LAYOUT = oudler.Layout(GAME)
Floats = NDArray[np.float32]


class Network:
    """One hidden layer, trained by Adam on the cross-entropy of the legal actions."""

    def __init__(self) -> None:
        random = np.random.default_rng(1)
        shapes = [(LAYOUT.size, HIDDEN), (HIDDEN, len(LAYOUT.action_names))]
        self.weights = [random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
        self.moments = [np.zeros((2, *shape), np.float32) for shape in shapes]

    def layers(self, observations: NDArray[np.uint8]) -> tuple[Floats, Floats, Floats]:
        inputs = np.divide(observations, LAYOUT.high, dtype=np.float32)
        hidden = np.maximum(inputs @ self.weights[0], 0)
        return inputs, hidden, hidden @ self.weights[1]

    def __call__(self, observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> Floats:
        return self.layers(observations)[2]

    def learn(self, batch: oudler.Batch) -> float:
        """Takes one step, and gives the share of the batch in which it agreed with `rule` before."""
        inputs, hidden, logits = self.layers(batch.observation)
        logits[~batch.action_mask] = -np.inf
        error = np.exp(logits - logits.max(1, keepdims=True))
        error /= error.sum(1, keepdims=True)
        error[np.arange(len(error)), batch.action] -= 1
        gradients = [inputs.T @ (error @ self.weights[1].T * (hidden > 0)), hidden.T @ error]
        for weights, (mean, square), gradient in zip(self.weights, self.moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights -= RATE * mean / (np.sqrt(square) + 1e-3)
        return float((logits.argmax(1) == batch.action).mean())


if __name__ == "__main__":
    clone = Network()
    with tempfile.TemporaryDirectory() as folder:
        oudler.selfplay(GAME, "rule", deals=DEALS, seed=2, out=folder)
        agreement = [clone.learn(batch) for batch in oudler.batches(folder, 512, skip_forced=True)]
    print(f"The clone ends by agreeing with rule on {np.mean(agreement[-50:]):.0%} of its choices.\n")
    print(oudler.tournament(GAME, {"clone": oudler.Batched(clone), "rule": "rule", "random": "random"}))
