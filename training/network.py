"""The encoder in PyTorch, computing what `tagging.encoder.graph` computes."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from tagging.encoder.tokens import Tokens


class Network(nn.Module):
    """A BERT whose last layer runs on two rows only: the mean of the noun's tokens, and the mean of all."""

    def __init__(self, weights: Mapping[str, Tensor], heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.embeddings = {name: value for name, value in weights.items() if name.startswith("embeddings.")}
        self.names = [name for name in weights if name.startswith("encoder.")]
        self.values = nn.ParameterList(weights[name].clone() for name in self.names)
        self.weights = dict(zip(self.names, self.values, strict=True))
        self.depth = 1 + max(int(name.split(".")[2]) for name in self.names)

    def forward(self, texts: Sequence[Tokens]) -> Tensor:
        """For each text, the noun's vector and the topic's."""
        # Tokens are packed end to end, and padded only for attention: padding would waste a third of the time.
        lengths = torch.tensor([len(text.ids) for text in texts])
        places = torch.arange(int(lengths.max()))
        present = places < lengths[:, None]
        spans = torch.tensor([(text.start, text.end) for text in texts])
        pools = torch.stack([(places >= spans[:, :1]) & (places < spans[:, 1:]), present], dim=1).float()
        pools /= pools.sum(dim=2, keepdim=True)
        slots = present.flatten().nonzero()[:, 0]

        def padded(rows: Tensor) -> Tensor:
            return rows.new_zeros(present.numel(), rows.shape[1]).index_copy(0, slots, rows).unflatten(0, present.shape)

        def split(rows: Tensor) -> Tensor:
            return rows.unflatten(2, (self.heads, -1)).transpose(1, 2)

        states = self._embed(torch.tensor([i for text in texts for i in text.ids]), slots % len(places))
        for layer in range(self.depth):
            at = f"encoder.layer.{layer}."
            last = layer == self.depth - 1
            keys, values = (split(padded(self._dense(states, f"{at}attention.self.{n}"))) for n in ("key", "value"))
            if last:
                states = pools @ padded(states)
            queries = self._dense(states, f"{at}attention.self.query")
            queries = split(queries if last else padded(queries))
            mixed = functional.scaled_dot_product_attention(queries, keys, values, present[:, None, None])
            mixed = mixed.transpose(1, 2).flatten(2)
            mixed = mixed if last else mixed.flatten(0, 1).index_select(0, slots)
            states = self._add_and_norm(states, mixed, f"{at}attention.output")
            inner = functional.gelu(self._dense(states, f"{at}intermediate.dense"))
            states = self._add_and_norm(states, inner, f"{at}output")
        return states

    def _embed(self, ids: Tensor, places: Tensor) -> Tensor:
        table = {name.removeprefix("embeddings."): value for name, value in self.embeddings.items()}
        rows = table["word_embeddings.weight"][ids] + table["position_embeddings.weight"][places]
        rows += table["token_type_embeddings.weight"][0]
        return functional.layer_norm(rows, rows.shape[1:], table["LayerNorm.weight"], table["LayerNorm.bias"], 1e-12)

    def _dense(self, rows: Tensor, name: str) -> Tensor:
        return functional.linear(rows, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def _add_and_norm(self, states: Tensor, rows: Tensor, name: str) -> Tensor:
        gain, bias = self.weights[f"{name}.LayerNorm.weight"], self.weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(states + self._dense(rows, f"{name}.dense"), gain.shape, gain, bias, 1e-12)
