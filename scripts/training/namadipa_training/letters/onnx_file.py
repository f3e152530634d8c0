"""Writes the network as ONNX and reads it back, so that one file serves both tagging and further training.

The graph is built by hand: it must take the lengths of padded passages, and it stores embeddings as int8 and the rest
as float16. The runtime widens them once, at load. Nothing is quantised while it runs, as that would make a passage's
result depend on its batch.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from .network import Network

DIRECTIONS = ("", "_reverse")
# PyTorch orders an LSTM's gates input, forget, cell, output; ONNX orders them input, output, forget, cell.
TO_ONNX_GATES = [0, 3, 1, 2]
FROM_ONNX_GATES = [0, 2, 3, 1]


def write_onnx(network: Network, feature_count: int, path: Path) -> None:
    weights = {name: value.detach().cpu().float().numpy() for name, value in network.state_dict().items()}
    nodes: list[onnx.NodeProto] = []
    stored: list[TensorProto] = []

    def node(kind: str, inputs: list[str], output: str, **attributes: Any) -> str:
        nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(name: str, value: NDArray[Any]) -> str:
        stored.append(numpy_helper.from_array(value, name))
        return name

    def weight(name: str, value: NDArray[Any], kind: type = np.float16) -> str:
        return node("Cast", [constant(name, value.astype(kind))], f"{name}.float", to=TensorProto.FLOAT)

    table = weights["embedding.weight"]
    scales = np.maximum(np.abs(table).max(axis=1, keepdims=True), 1e-8) / 127
    rows = node("Mul", [weight("embedding", np.round(table / scales), np.int8), constant("scales", scales)], "rows")
    gathered = node("Gather", [rows, "features"], "gathered")
    states = node("ReduceSum", [gathered, constant("feature_axis", np.array([2]))], "embedded", keepdims=0)
    merged = constant("merged_directions", np.array([0, 0, -1]))
    for layer in range(network.lstm.num_layers):
        gates = {
            part: np.stack([_reorder(weights[f"lstm.{part}_l{layer}{side}"], TO_ONNX_GATES) for side in DIRECTIONS])
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        }
        biases = np.concatenate([gates["bias_ih"], gates["bias_hh"]], axis=1)
        inputs = [weight(f"W{layer}", gates["weight_ih"]), weight(f"R{layer}", gates["weight_hh"])]
        inputs = [states, *inputs, weight(f"B{layer}", biases), "lengths"]
        both = node("LSTM", inputs, f"lstm{layer}", direction="bidirectional", hidden_size=network.lstm.hidden_size)
        # The next layer wants time first, and the caller wants each passage's predictions in one piece.
        order = [0, 2, 1, 3] if layer + 1 < network.lstm.num_layers else [2, 0, 1, 3]
        states = node("Reshape", [node("Transpose", [both], f"sides{layer}", perm=order), merged], f"states{layer}")

    outputs = []
    for index, name in enumerate(network.head_names):
        matrix, bias = weights[f"heads.{index}.weight"], weights[f"heads.{index}.bias"]
        product = node("MatMul", [states, weight(f"{name}.weight", matrix.T)], f"{name}.product")
        node("LogSoftmax", [node("Add", [product, weight(f"{name}.bias", bias)], f"{name}.logits")], name, axis=-1)
        outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, ["passages", "letters", len(bias)]))
    feeds = [
        helper.make_tensor_value_info("features", TensorProto.INT32, ["letters", "passages", feature_count]),
        helper.make_tensor_value_info("lengths", TensorProto.INT32, ["passages"]),
    ]
    graph = helper.make_graph(nodes, "letters", feeds, outputs, stored)
    partial = path.with_suffix(".part")
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), partial, "protobuf")
    partial.replace(path)


def read_onnx(path: Path) -> Network:
    graph = onnx.load(path).graph
    stored = {each.name: numpy_helper.to_array(each).astype(np.float32) for each in graph.initializer}
    heads = {output.name: len(stored[f"{output.name}.bias"]) for output in graph.output}
    layers = sum(each.op_type == "LSTM" for each in graph.node)
    rows, width = stored["embedding"].shape
    network = Network(rows, heads, width, stored["R0"].shape[2], layers)
    weights = {"embedding.weight": stored["embedding"] * stored["scales"]}
    for layer in range(layers):
        for index, side in enumerate(DIRECTIONS):
            bias_ih, bias_hh = np.split(stored[f"B{layer}"][index], 2)
            parts = {"weight_ih": stored[f"W{layer}"][index], "weight_hh": stored[f"R{layer}"][index]}
            for part, value in (parts | {"bias_ih": bias_ih, "bias_hh": bias_hh}).items():
                weights[f"lstm.{part}_l{layer}{side}"] = _reorder(value, FROM_ONNX_GATES)
    for index, name in enumerate(heads):
        weights[f"heads.{index}.weight"] = stored[f"{name}.weight"].T
        weights[f"heads.{index}.bias"] = stored[f"{name}.bias"]
    network.load_state_dict({name: torch.from_numpy(value) for name, value in weights.items()})
    return network


def _reorder(gates: NDArray[Any], order: list[int]) -> NDArray[Any]:
    return np.concatenate([np.split(gates, 4)[index] for index in order])
