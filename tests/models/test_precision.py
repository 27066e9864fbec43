import torch

from netspectra.models.precision import create_autocast, force_float32


def test_force_float32_overrides_hardware_support(monkeypatch):
    def compute_product_dtype():
        with create_autocast("cpu"):
            return (torch.ones(2, 2) @ torch.ones(2, 2)).dtype

    monkeypatch.setattr("torch.cpu.get_capabilities", lambda: {"avx512_bf16": True})
    with force_float32():
        assert compute_product_dtype() == torch.float32
    assert compute_product_dtype() == torch.bfloat16
