"""The classifier's short second stage: `python -m training.polish FOLDER`, once, after `train`.

The drawn artwork is too rare in the first stage for its crowns to be learnt.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from kdscore.photo.networks import LAYERS
from training.sources import load_sources
from training.train import WEIGHTS, Network, batches, classifier_loss, fit, use_one_core

STEPS = 1800
STYLE_WEIGHTS = (0.17, 0.11, 0.09, 0.08, 0.21, 0.14, 0.2)


@torch.no_grad()
def load_classifier(path):
    """An exported network. In evaluation mode its norms only scale and add the bias."""
    network = Network(LAYERS["classifier"]).to(memory_format=torch.channels_last).eval()
    kernels = [layer.weight for layer in (*network.convolutions, network.head)]
    biases = [layer.bias for layer in (*network.norms, network.head)]
    with np.load(path) as arrays:
        for index, (kernel, bias) in enumerate(zip(kernels, biases, strict=True)):
            kernel.copy_(torch.from_numpy(arrays[f"kernel{index}"]).permute(3, 2, 0, 1))
            bias.copy_(torch.from_numpy(arrays[f"bias{index}"]))
    for norm in network.norms:
        norm.weight.fill_(1)
    return network


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    use_one_core()
    path = options.out / "classifier.npz"
    network = load_classifier(path)
    rng = np.random.default_rng(1)
    data = batches("classifier", load_sources(options.folder), STYLE_WEIGHTS, rng)
    fit(network, [torch.optim.Adam(network.parameters(), lr=3e-4)], classifier_loss, data, STEPS)
    network.export(path)


if __name__ == "__main__":
    main()
