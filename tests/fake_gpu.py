"""A fake device that computes on the CPU under a GPU's constraints, so that any machine can run GPU code.

Its tensors cannot be combined with CPU tensors or converted to arrays, and its random stream differs from the
CPU's. It does not test CUDA kernels, bfloat16 on CUDA, or speed.
"""

import warnings
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import torch
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

DEVICE = torch.device("meta")
"""The only non-CPU device in every build of torch."""
aten = torch.ops.aten
COPY_OPERATIONS = {aten.copy_, aten._to_copy}
INDEXING_OPERATIONS = {aten.index, aten.index_put, aten.index_put_}
DECOMPOSITIONS = {aten.linalg_qr, aten._linalg_eigh, aten._linalg_svd}


class FakeDeviceTensor(torch.Tensor):
    """A tensor that reports `DEVICE` and stores its data in `cpu_tensor`."""

    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, cpu_tensor):
        strides = cpu_tensor.stride() if cpu_tensor.layout == torch.strided else None
        wrapper = cls._make_wrapper_subclass(
            cls, cpu_tensor.shape, strides, dtype=cpu_tensor.dtype, device=DEVICE
        )
        wrapper.cpu_tensor = cpu_tensor
        return wrapper

    @classmethod
    def __torch_dispatch__(cls, *_):
        raise AssertionError("A FakeDeviceTensor was used outside emulate_gpu()")

    def tolist(self):
        return self.cpu().tolist()


class FakeDispatchMode(TorchDispatchMode):
    """Runs operations on the wrapped CPU tensors, and rejects those that would fail or differ on a GPU."""

    def __torch_dispatch__(self, operation, types, arguments=(), options=None):
        tensors = [leaf for leaf in tree_leaves((arguments, options)) if isinstance(leaf, torch.Tensor)]
        requested_device = (options or {}).get("device")
        has_fake_input = any(isinstance(leaf, FakeDeviceTensor) for leaf in tensors)
        assert all(isinstance(leaf, FakeDeviceTensor) or not leaf.is_meta for leaf in tensors), (
            f"{operation} got a meta tensor without data"
        )
        if not (has_fake_input or requested_device == DEVICE):
            return operation(*arguments, **options or {})
        _check_operation(operation.overloadpacket, tensors, arguments)
        cpu_arguments, cpu_options = tree_map_only(
            FakeDeviceTensor, lambda leaf: leaf.cpu_tensor, (arguments, options or {})
        )
        if requested_device:
            cpu_options["device"] = "cpu"
        if torch.Tag.nondeterministic_seeded in operation.tags:
            torch.rand(1)  # offsets the random stream from that of a CPU run
        result = operation(*cpu_arguments, **cpu_options)
        if requested_device not in (None, DEVICE):
            return result
        result = tree_map_only(torch.Tensor, FakeDeviceTensor, result)
        return arguments[0] if operation._schema.is_mutable and result is not None else result


def _check_operation(operator, tensors, arguments):
    assert operator not in DECOMPOSITIONS, f"the signs from {operator} may differ between devices"
    if operator in INDEXING_OPERATIONS:  # an index may be on the host
        tensors = [arguments[0], *arguments[2:3]]
    if operator not in COPY_OPERATIONS:
        assert all(isinstance(leaf, FakeDeviceTensor) or not leaf.ndim for leaf in tensors), (
            f"{operator} mixes devices"
        )


class FakeConstructorMode(TorchFunctionMode):
    """Intercepts the functions that create tensors without passing through `FakeDispatchMode`."""

    def __torch_function__(self, function, types, arguments=(), options=None):
        options, first = options or {}, next(iter(arguments), None)
        if function in (torch.as_tensor, torch.tensor) and str(options.get("device")) == "meta":
            return function(*arguments, **options | {"device": None}).to(DEVICE)
        if isinstance(first, FakeDeviceTensor):
            if function is torch.Tensor.new_tensor:
                return torch.tensor(arguments[1], dtype=first.dtype).to(DEVICE)
            if function is torch.sparse_csr_tensor:
                return FakeDeviceTensor(
                    function(*(part.cpu_tensor for part in arguments[:3]), *arguments[3:], **options)
                )
            if function in (torch.Tensor.__getitem__, torch.Tensor.__setitem__):
                index = _convert_index_to_tensor(arguments[1])
                values = tree_map_only((int, float), first.cpu_tensor.new_tensor, arguments[2:])
                arguments = first, index, *values
        leaves = tree_leaves((arguments, options))
        if any(isinstance(leaf, FakeDeviceTensor) for leaf in leaves):
            assert not any(isinstance(leaf, np.ndarray) for leaf in leaves), f"{function} got a NumPy array"
        return function(*arguments, **options)


class MatmulRecorder(TorchFunctionMode):
    """Records whether any matrix product ran on a non-CPU device."""

    used_other_device = False

    def __torch_function__(self, function, types, arguments=(), options=None):
        if function.__name__ in ("matmul", "linear", "embedding_bag"):
            self.used_other_device |= not arguments[0].is_cpu
        return function(*arguments, **options or {})


def _convert_index_to_tensor(index):
    if isinstance(index, tuple):
        return tuple(map(_convert_index_to_tensor, index))
    if isinstance(index, list):
        return torch.tensor(index, dtype=torch.long)
    return torch.as_tensor(index) if isinstance(index, np.ndarray) else index


@contextmanager
def emulate_gpu():
    """Make `DEVICE` behave as a GPU without bfloat16 inside the context."""
    with (
        patch("torch.cuda.is_bf16_supported", return_value=False),
        patch("torch.autocast", lambda *_, **__: torch.amp.autocast("cpu", enabled=False)),
        FakeConstructorMode(),
        FakeDispatchMode(),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", ".*copying from a non-meta parameter")
        yield
