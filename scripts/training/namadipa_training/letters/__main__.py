"""Trains a letter model on prepared examples. A run that was killed goes on from its checkpoint."""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
import torch

from .examples import Examples
from .network import Network
from .onnx_file import read_onnx, write_onnx

BATCH_LETTERS = 5000
WARM_UP = 0.02
CHECKPOINT_STEPS = 500


def train(examples: Examples, out: Path, epochs: float, rate: float, start: Path | None, bfloat16: bool) -> None:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    epoch_plans = [examples.plan_epoch(BATCH_LETTERS, random) for _ in range(int(np.ceil(epochs)))]
    plan = [batch for each in epoch_plans for batch in each][: int(epochs * len(epoch_plans[0]))]
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = (read_onnx(start) if start else Network(examples.rows, examples.heads)).to(device)
    optimiser = torch.optim.AdamW(network.parameters(), rate, betas=(0.9, 0.99), weight_decay=0.03, fused=True)
    checkpoint = out / "checkpoint.pt"
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]

    recent = []
    for step in range(done, len(plan)):
        optimiser.param_groups[0]["lr"] = rate * min(
            (step + 1) / (WARM_UP * len(plan)), 1.5 * (1 - step / len(plan)), 1
        )
        batch = examples.batch(plan[step])
        with torch.autocast(device, torch.bfloat16, enabled=bfloat16):
            states = network(batch.features.to(device))
        losses = network.losses(states, batch.labels.to(device)) / BATCH_LETTERS
        optimiser.zero_grad()
        torch.autograd.backward(losses.sum())
        torch.nn.utils.clip_grad_norm_(network.lstm.parameters(), 0.5)
        optimiser.step()
        recent.append(losses.detach())
        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == len(plan):
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            write_onnx(network, examples.feature_count, out / "model.onnx")
            means = zip(examples.heads, torch.stack(recent).mean(0).tolist(), strict=True)
            shown = " ".join(f"{name} {loss:.4f}" for name, loss in means)
            print(f"{step + 1}/{len(plan)} {time.process_time():.0f} s {shown}", file=sys.stderr, flush=True)
            recent = []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for model.onnx and the checkpoint")
    parser.add_argument("examples", type=Path, nargs="+", help="folders of examples; one given twice counts twice")
    parser.add_argument("--epochs", type=float, default=4)
    parser.add_argument("--rate", type=float, default=5e-3)
    parser.add_argument("--start", type=Path, help="a model.onnx to go on from")
    parser.add_argument("--bfloat16", action="store_true", help="over twice as fast where the processor has it")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    # Rows that are never used decay towards zero, where denormal numbers would slow every step.
    torch.set_flush_denormal(True)
    train(Examples(options.examples), options.out, options.epochs, options.rate, options.start, options.bfloat16)


if __name__ == "__main__":
    main()
