"""A residual connection and RMSNorm as one PyTorch operator, with a backward pass."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.autograd.forward_ad import unpack_dual

__all__ = ["add_rms_norm"]

LIBRARY = next(Path(__file__).parent.glob("_library.*"), None)
if LIBRARY is None:
    raise ImportError(
        f"{Path(__file__).parent} holds the sources of fused_norm, and nothing built. "
        "Install the package with pip, and import it from another folder."
    )
torch.ops.load_library(LIBRARY)  # This runs the registrations of binding.cpp.


def refuse_forward_mode(*tensors: Tensor) -> None:
    """PyTorch would take the missing formula to mean a derivative of zero."""
    for tensor in tensors:
        if unpack_dual(tensor).tangent is not None:
            raise NotImplementedError("add_rms_norm has no forward-mode derivative")


def require_one_device(*tensors: Tensor) -> None:
    """One tensor on the device "meta" is enough to bring a call to the fake kernel."""
    devices = sorted({str(tensor.device) for tensor in tensors})
    if len(devices) > 1:
        raise RuntimeError(f"add_rms_norm was given tensors on {' and '.join(devices)}")


# begin: function
def add_rms_norm(
    x: Tensor, residual: Tensor, gain: Tensor, epsilon: float = 1e-6
) -> tuple[Tensor, Tensor]:
    """Returns RMSNorm of x + residual along the last dimension, and x + residual."""
    refuse_forward_mode(x, residual, gain)
    y, total, _ = torch.ops.fused_norm.forward.default(x, residual, gain, epsilon)
    return y, total
    # end: function


# begin: fake
def fake_forward(
    x: Tensor, residual: Tensor, gain: Tensor, epsilon: float
) -> tuple[Tensor, Tensor, Tensor]:
    require_one_device(x, residual, gain)
    wide = torch.promote_types(x.dtype, torch.float32)
    scale = x.new_empty(x.shape[:-1], dtype=wide)
    return x.new_empty(x.shape), x.new_empty(x.shape), scale


def fake_backward(
    d_y: Tensor, d_total: Tensor, total: Tensor, gain: Tensor, scale: Tensor
) -> tuple[Tensor, Tensor]:
    require_one_device(d_y, d_total, total, gain, scale)
    return total.new_empty(total.shape), gain.new_empty(gain.shape)


torch.library.register_fake("fused_norm::forward", fake_forward)
torch.library.register_fake("fused_norm::backward", fake_backward)
# end: fake


# begin: autograd
def save(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, ...]) -> None:
    _, total, scale = output
    ctx.save_for_backward(total, inputs[2], scale)
    ctx.mark_non_differentiable(scale)
    ctx.set_materialize_grads(False)  # An unused output's gradient will be None.


def gradients(
    ctx: Any, d_y: Tensor | None, d_total: Tensor | None, _: None
) -> tuple[Tensor | None, ...]:
    if torch.is_grad_enabled():
        raise NotImplementedError("add_rms_norm has no second derivative")
    if d_y is None:
        return d_total, d_total, None, None
    total, gain, scale = ctx.saved_tensors
    if d_total is None:
        d_total = gain.new_zeros(gain.shape).expand_as(total)
    d_x, d_gain = torch.ops.fused_norm.backward.default(
        d_y, d_total, total, gain, scale
    )
    return d_x, d_x, d_gain, None  # For x, residual, gain and epsilon.


torch.library.register_autograd("fused_norm::forward", gradients, setup_context=save)
# end: autograd
