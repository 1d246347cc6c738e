"""The peers of `peers.py`: a BERT in CTranslate2 and in ONNX Runtime, each run on batches sorted by length."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from eventlight.nn.ctranslate2_engine import converted
from eventlight.nn.encoder import Windows

# From padded ids and their lengths to padded states.
Engine = Callable[[np.ndarray, np.ndarray], np.ndarray]


def in_sorted_batches(engine: Engine, windows: Windows, batch_size: int) -> Tensor:
    sequences = np.split(windows.ids.numpy(), np.cumsum(windows.lengths)[:-1])
    order, states = np.argsort(windows.lengths, kind="stable"), {}
    for batch in np.split(order, range(batch_size, len(order), batch_size)):
        lengths = windows.lengths[batch].astype(np.int32)
        ids = np.zeros((len(batch), lengths.max()), dtype=np.int32)
        ids[np.arange(ids.shape[1]) < lengths[:, None]] = np.concatenate([sequences[each] for each in batch])
        states |= {each: own[:size] for each, own, size in zip(batch, engine(ids, lengths), lengths, strict=True)}
    return torch.from_numpy(np.concatenate([states[each] for each in range(len(order))]))


def ctranslate2_engine(bert: Any, precision: str, folder: Path) -> Engine:
    import ctranslate2

    encoder = converted(bert, precision)

    def run(ids: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        given = map(ctranslate2.StorageView.from_array, (ids, lengths))
        return np.array(encoder.forward_batch(*given).last_hidden_state)

    return run


def onnxruntime_engine(bert: Any, precision: str, folder: Path) -> Engine:
    """int8 is the library's dynamic quantisation by channel, in the reduced range that it advises without VNNI."""
    import onnx
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    onnx.save(_fused_graph(bert), file := folder / "bert.onnx")
    if precision == "int8":
        quantize_dynamic(
            file,
            file,
            op_types_to_quantize=["MatMul", "Attention"],
            per_channel=True,
            reduce_range=not torch.cpu.get_capabilities().get("avx512_vnni"),
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
    return lambda ids, lengths: session.run(None, {"ids": ids, "segments": ids * 0, "lengths": lengths})[0]


def _fused_graph(bert: Any) -> Any:
    """The fused operators that ONNX Runtime's optimiser of transformers turns an exported BERT into."""
    from onnx import TensorProto, helper, numpy_helper

    nodes, weights, epsilon = [], [], bert.config.layer_norm_eps

    def node(kind: str, *inputs: str | Tensor, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else f"w{len(nodes)}_{place}" for place, each in enumerate(inputs)]
        for name, each in zip(names, inputs, strict=True):
            if isinstance(each, Tensor):
                weights.append(numpy_helper.from_array(each.detach().contiguous().numpy(), name))
        domain, name = "" if kind == "MatMul" else "com.microsoft", f"n{len(nodes)}"
        outputs = [name, "mask"] if kind == "EmbedLayerNormalization" else [name]
        nodes.append(helper.make_node(kind, names, outputs, name, domain=domain, **attributes))
        return name

    def added(output: Any, values: str, states: str) -> str:
        product, norm = node("MatMul", values, output.dense.weight.T), output.LayerNorm
        return node(
            "SkipLayerNormalization", product, states, norm.weight, norm.bias, output.dense.bias, epsilon=epsilon
        )

    tables, norm = bert.embeddings, bert.embeddings.LayerNorm
    own = (each.weight for each in (tables.word_embeddings, tables.position_embeddings, tables.token_type_embeddings))
    states = node("EmbedLayerNormalization", "ids", "segments", *own, norm.weight, norm.bias, epsilon=epsilon)
    for layer in bert.encoder.layer:
        three, wide = [getattr(layer.attention.self, name) for name in ("query", "key", "value")], layer.intermediate
        weight, bias = torch.cat([each.weight for each in three]).T, torch.cat([each.bias for each in three])
        mixed = node("Attention", states, weight, bias, "lengths", num_heads=bert.config.num_attention_heads)
        states = added(layer.attention.output, mixed, states)
        values = node("BiasGelu", node("MatMul", states, wide.dense.weight.T), wide.dense.bias)
        states = added(layer.output, values, states)
    shapes = {"ids": ["batch", "length"], "segments": ["batch", "length"], "lengths": ["batch"]}
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT32, shape) for name, shape in shapes.items()]
    output = helper.make_tensor_value_info(states, TensorProto.FLOAT, ["batch", "length", bert.config.hidden_size])
    sets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(
        helper.make_graph(nodes, "bert", inputs, [output], weights), opset_imports=sets, ir_version=9
    )


ENGINES = {"ctranslate2": ctranslate2_engine, "onnxruntime": onnxruntime_engine}
