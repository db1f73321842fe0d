"""A BERT's weights as an int8 ONNX graph, built without PyTorch.

The graph reads one text at a time. So there is no padding, and the scale of its quantised activations depends on that
text alone: a context gets the same vector in whatever company it is encoded.
"""

from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from tagging.method import Matrix

CONTRIB = "com.microsoft"
# Seven bits, since x86 processors without VNNI sum pairs of eight-bit products in sixteen bits, which can overflow.
WEIGHT_RANGE = 63
EPSILON = 1e-12


def build_graph(weights: Mapping[str, Matrix], heads: int) -> ModelProto:
    """From the embeddings of `pieces` [1, n, width] and `pools` [1, 2, n] to `vectors` [1, 2, width].

    `pools` holds the weights of two means over the tokens. The last layer runs on those two rows only, which saves a
    seventh of the time and loses no accuracy.
    """
    graph = _Builder(weights)
    depth = 1 + max(int(name.split(".")[2]) for name in weights if name.startswith("encoder.layer."))
    states = graph.embed("pieces")
    for layer in range(depth):
        at = f"encoder.layer.{layer}."
        keys, values = (graph.dense(states, f"{at}attention.self.{name}") for name in ("key", "value"))
        if layer == depth - 1:
            states = graph.node("MatMul", "pools", states)
        queries = graph.dense(states, f"{at}attention.self.query")
        mixed = graph.node("MultiHeadAttention", queries, keys, values, domain=CONTRIB, num_heads=heads)
        states = graph.add_and_norm(states, graph.dense(mixed, f"{at}attention.output.dense"), f"{at}attention.output")
        inner = graph.node("Gelu", graph.dense(states, f"{at}intermediate.dense"), domain=CONTRIB)
        states = graph.add_and_norm(states, graph.dense(inner, f"{at}output.dense"), f"{at}output")

    width = len(weights["embeddings.LayerNorm.weight"])
    inputs = [
        helper.make_tensor_value_info("pieces", TensorProto.FLOAT16, [1, "n", width]),
        helper.make_tensor_value_info("pools", TensorProto.FLOAT, [1, 2, "n"]),
    ]
    output = helper.make_tensor_value_info(states, TensorProto.FLOAT, [1, 2, width])
    return helper.make_model(
        helper.make_graph(graph.nodes, "sense-encoder", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)],
        ir_version=8,
    )


class _Builder:
    def __init__(self, weights: Mapping[str, Matrix]) -> None:
        self.weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._names = (f"v{number}" for number in count())

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [output := next(self._names)], **attributes))
        return output

    def embed(self, pieces: str) -> str:
        places = self.weights["embeddings.position_embeddings.weight"]
        places = places + self.weights["embeddings.token_type_embeddings.weight"][0]
        length = self.node("Shape", pieces, start=1, end=2)
        first_places = self.node("Slice", places[None], np.array([0]), length, np.array([1]))
        return self.add_and_norm(self.node("Cast", pieces, to=TensorProto.FLOAT), first_places, "embeddings")

    def dense(self, rows: str, name: str) -> str:
        weight = self.weights[f"{name}.weight"].T
        scale = np.maximum(np.abs(weight).max(axis=0), EPSILON) / WEIGHT_RANGE
        steps = np.rint(weight / scale).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", rows, steps, scale, "", self.weights[f"{name}.bias"], domain=CONTRIB)

    def add_and_norm(self, states: str, rows: str, name: str) -> str:
        gain, bias = self.weights[f"{name}.LayerNorm.weight"], self.weights[f"{name}.LayerNorm.bias"]
        return self.node("LayerNormalization", self.node("Add", states, rows), gain, bias, epsilon=EPSILON)

    def _constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, name := next(self._names)))
        return name
