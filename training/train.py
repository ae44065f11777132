"""Trains one network on one core: `python -m training.train FOLDER finder|classifier`."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from kdscore.photo.networks import COVERED, LAYERS
from training.scenes import IGNORE, make_scene
from training.sources import load_sources
from training.tables import pick
from training.views import classifier_view, finder_view

STEPS = {"finder": 10000, "classifier": 13000}
BATCH = {"finder": 24, "classifier": 12}
# The shares of scenes.STYLES. The "varied" squares are cut off centre, which misleads the finder.
STYLE_WEIGHTS = {
    "finder": (0.3, 0.2, 0.15, 0.14, 0.08, 0.09, 0.04),
    "classifier": (0.17, 0.13, 0.1, 0.1, 0.27, 0.2, 0.03),
}
WEIGHTS = Path(__file__).parents[1] / "kdscore" / "photo"
POOL = 150  # Scenes are slow to make, so each is photographed several times.


class Network(nn.Module):
    """The network of `networks.run`, with batch normalisation, which `export` folds away."""

    def __init__(self, layers):
        super().__init__()
        self.layers = layers
        inputs = [4, *(layer.channels for layer in layers[:-1])]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(count, layer.channels, layer.kernel, layer.stride, layer.padding, bias=False)
            for count, layer in zip(inputs[:-1], layers[:-1], strict=True)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(layer.channels) for layer in layers[:-1])
        self.head = nn.Conv2d(inputs[-1], layers[-1].channels, 1)
        for layer, norm in zip(layers[:-1], self.norms, strict=True):
            norm.momentum = 0.02
            if layer.residual:
                nn.init.constant_(norm.weight, 0.2)

    def forward(self, values):
        for layer, convolution, norm in zip(
            self.layers, self.convolutions, self.norms, strict=False
        ):
            output = norm(convolution(values))
            values = functional.relu_(output + values if layer.residual else output)
        return self.head(values)

    @torch.no_grad()
    def export(self, path):
        folded = []
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            kernel = convolution.weight * scale[:, None, None, None]
            folded.append((kernel, norm.bias - norm.running_mean * scale))
        arrays = {}
        for index, (kernel, bias) in enumerate([*folded, (self.head.weight, self.head.bias)]):
            arrays[f"kernel{index}"] = kernel.permute(2, 3, 1, 0).contiguous().half().numpy()
            arrays[f"bias{index}"] = bias.half().numpy()
        np.savez_compressed(path, **arrays)


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised updates, after Keller Jordan's Muon.

    PyTorch's own takes no convolutions and works in bfloat16, which is slow on most processors.
    """

    def __init__(self, kernels, lr, decay):
        super().__init__(kernels, {"lr": lr, "decay": decay})

    @torch.no_grad()
    def step(self):
        (group,) = self.param_groups
        for kernel in group["params"]:
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
            momentum.lerp_(kernel.grad, 0.1)
            update = kernel.grad.lerp(momentum, 0.9).flatten(1)
            update /= update.norm() + 1e-9
            for _ in range(5):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            kernel.mul_(1 - group["lr"] * group["decay"])
            kernel.sub_(update.view(kernel.shape), alpha=group["lr"])


def finder_loss(logits, heat, weights):
    logits = functional.pixel_shuffle(logits, 2)[:, 0]
    return functional.binary_cross_entropy_with_logits(logits, heat, weights * (1 + heat))


def classifier_loss(logits, labels, covered):
    naming = functional.cross_entropy(logits[:, :COVERED], labels, reduction="none")
    covering = functional.binary_cross_entropy_with_logits(
        logits[:, COVERED], (covered == 1).float(), (covered != IGNORE).float()
    )
    return naming.mean() + 2 * covering


def batches(name, sources, styles, rng):
    scenes = [make_scene(rng, sources, styles) for _ in range(POOL)]
    while True:
        scenes = [*scenes[1:], make_scene(rng, sources, styles)]
        views = [
            finder_view(rng, pick(rng, scenes), pick(rng, scenes))
            if name == "finder"
            else classifier_view(rng, pick(rng, scenes))
            for _ in range(BATCH[name])
        ]
        inputs, *targets = (torch.from_numpy(np.stack(part)) for part in zip(*views, strict=True))
        yield inputs.permute(0, 3, 1, 2), targets


def train(name, sources, steps, seed):
    torch.manual_seed(seed)
    network = Network(LAYERS[name]).to(memory_format=torch.channels_last)
    others = [*network.norms.parameters(), *network.head.parameters()]
    optimisers = (
        Muon(network.convolutions.parameters(), lr=0.012, decay=0.03),
        torch.optim.AdamW(others, lr=4e-3, weight_decay=0.01),
    )
    loss_of = finder_loss if name == "finder" else classifier_loss
    data = batches(name, sources, STYLE_WEIGHTS[name], np.random.default_rng(seed))
    fit(network, optimisers, loss_of, data, steps)
    return network


def fit(network, optimisers, loss_of, data, steps):
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            each, lambda step: min((step + 1) / 100, 1 - step / steps)
        )
        for each in optimisers
    ]
    losses = []
    for step in range(1, steps + 1):
        inputs, targets = next(data)
        loss = loss_of(network(inputs), *targets)
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        for each in (*optimisers, *schedules):
            each.step()
        losses.append(loss.item())
        if step % 200 == 0:
            print(f"{step}/{steps}: loss {np.mean(losses[-200:]):.4f}", flush=True)


def use_one_core():
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("network", choices=LAYERS)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    use_one_core()
    steps = options.steps or STEPS[options.network]
    network = train(options.network, load_sources(options.folder), steps, options.seed)
    network.export(options.out / f"{options.network}.npz")


if __name__ == "__main__":
    main()
