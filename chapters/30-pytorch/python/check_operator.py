"""Tests the installed package, on a GPU if there is one and otherwise on the CPU.

python3 python/check_operator.py
"""

import unittest
from collections.abc import Sequence
from itertools import product

import torch
from eager import Operator, eager_norm
from fused_norm import add_rms_norm
from sorter import DEVICE, train
from torch import Tensor
from torch.testing import assert_close

# The share of a tensor's largest element by which any element may be wrong.
TOLERANCE = {
    torch.double: 1e-12,
    torch.float: 1e-5,
    torch.half: 2e-3,
    torch.bfloat16: 2e-2,
}
needs_gpu = unittest.skipUnless(DEVICE == "cuda", "only a GPU has streams")


def random(*shape: int, dtype: torch.dtype = torch.float) -> Tensor:
    return torch.randn(shape, dtype=dtype, device=DEVICE)


def operands(*shape: int, dtype: torch.dtype = torch.float) -> list[Tensor]:
    """x, residual and gain."""
    shapes = shape, shape, shape[-1:]
    return [random(*each, dtype=dtype).requires_grad_() for each in shapes]


def both_passes(
    norm: Operator, inputs: Sequence[Tensor], incoming: Sequence[Tensor]
) -> list[Tensor]:
    """The two outputs and the three gradients."""
    leaves = [each.detach().requires_grad_() for each in inputs]
    outputs = norm(*leaves)
    return [*outputs, *torch.autograd.grad(outputs, leaves, incoming)]


def compare(norm: Operator, inputs: Sequence[Tensor], *incoming: Tensor) -> None:
    """Against PyTorch's own operators, in double."""
    dtype = inputs[0].dtype
    incoming = incoming or tuple(random(*inputs[0].shape, dtype=dtype) for _ in "ab")
    wide = [each.double() for each in (*inputs, *incoming)]
    exact = both_passes(eager_norm, wide[:3], wide[3:])
    for ours, right in zip(both_passes(norm, inputs, incoming), exact, strict=True):
        slack = TOLERANCE[dtype] * right.abs().max().item()
        assert_close(ours, right.to(dtype), rtol=0, atol=slack)


class Tests(unittest.TestCase):
    def setUp(self) -> None:
        torch.manual_seed(1)

    def test_every_dtype_and_many_shapes(self) -> None:
        shapes = [(5,), (3, 1), (70, 24), (2, 3, 5, 33), (600, 1024), (3, 8192)]
        for dtype, shape in product(TOLERANCE, [*shapes, (5, 4099), (3, 8200)]):
            with self.subTest(dtype=dtype, shape=shape):
                compare(add_rms_norm, operands(*shape, dtype=dtype))

    def test_strided_views(self) -> None:
        views = {
            "transposed": random(64, 6).T,
            "every second column": random(6, 128)[:, ::2],
            "rows with gaps": random(6, 96)[:, 32:],
            "misaligned": random(385)[1:].view(6, 64),
            "one row, expanded": random(64).expand(6, 64),
            "permuted": random(3, 2, 64).transpose(0, 1),
        }
        for (name, view), place in product(views.items(), range(4)):
            with self.subTest(view=name, place=place):
                four = [view if i == place else random(*view.shape) for i in range(4)]
                compare(add_rms_norm, [*four[:2], random(64)], *four[2:])
        compare(add_rms_norm, [random(6, 64), random(6, 64), random(128)[::2]])

    def test_empty_tensors(self) -> None:
        for shape in [(0, 8), (2, 0, 8), (3, 0), (0, 9000)]:
            inputs = operands(*shape)
            y, total, d_x, _, d_gain = both_passes(add_rms_norm, inputs, inputs[:2])
            self.assertEqual([y.shape, total.shape, d_x.shape], [shape] * 3)
            assert_close(d_gain, torch.zeros_like(inputs[2]))

    def test_bad_arguments_are_refused(self) -> None:
        x, residual, gain = operands(4, 8)
        wrong = {
            "residual has the shape": (x, residual[:3], gain),
            "gain has the shape": (x, residual, gain[:7]),
            "gain has the dtype": (x, residual, gain.half()),
            "no kernel for Int": (x.int(), residual.int(), gain.int()),
            "at least one dimension": (x[0, 0], residual[0, 0], gain),
            "epsilon is -1": (x, residual, gain, -1.0),
            "and meta": (x, residual, gain.to("meta")),
        }
        if DEVICE == "cuda":
            wrong["gain is on cpu"] = (x, residual, gain.cpu())
        for message, arguments in wrong.items():
            self.assertRaisesRegex(RuntimeError, message, add_rms_norm, *arguments)
        with self.assertRaisesRegex(NotImplementedError, "second derivative"):
            y, _ = add_rms_norm(x, residual, gain)
            torch.autograd.grad(y.sum(), x, create_graph=True)
        with self.assertRaisesRegex(NotImplementedError, "forward-mode"):
            torch.func.jacfwd(add_rms_norm)(x, residual, gain)

    def test_an_unused_output_adds_nothing_to_the_gradient(self) -> None:
        x, residual, gain = operands(4, 8)
        _, total = add_rms_norm(x + torch.inf, residual, gain)
        total.sum().backward()
        assert_close(x.grad, torch.ones_like(x))
        self.assertIsNone(gain.grad)

    # begin: gradcheck
    def test_gradcheck(self) -> None:
        for shape in [(3, 8), (2, 2, 5)]:
            inputs = operands(*shape, dtype=torch.double)
            self.assertTrue(torch.autograd.gradcheck(add_rms_norm, inputs))
            # end: gradcheck

    # begin: opcheck
    def test_opcheck(self) -> None:
        operators = torch.ops.fused_norm
        x, residual, gain = operands(6, 6, dtype=torch.bfloat16)
        transposed = x.detach().T.requires_grad_()
        for inputs in [(transposed, residual, gain), operands(2, 0, 8)]:
            torch.library.opcheck(operators.forward.default, (*inputs, 1e-6))
        saved = random(6, 8), random(8), random(6)
        incoming = random(8, 6).T, random(6, 8)
        torch.library.opcheck(operators.backward.default, (*incoming, *saved))
        # end: opcheck

    # begin: compile
    def test_torch_compile(self) -> None:
        # On a CPU, this back end traces the graphs as usual and compiles no C++.
        backend = "inductor" if DEVICE == "cuda" else "aot_eager"
        whole = torch.compile(
            add_rms_norm, fullgraph=True, dynamic=True, backend=backend
        )
        compare(whole, operands(7, 40))
        with torch.compiler.set_stance("fail_on_recompile"):
            compare(whole, operands(300, 72))
            # end: compile

    def test_the_gradient_has_the_same_bits_every_time(self) -> None:
        inputs = operands(5000, 96)
        runs = [both_passes(add_rms_norm, inputs, inputs[:2])[-1] for _ in range(5)]
        self.assertTrue(all(torch.equal(run, runs[0]) for run in runs))

    @needs_gpu
    def test_a_side_stream(self) -> None:
        residual, gain = random(64, 64), random(64)

        def results(x: Tensor) -> list[Tensor]:
            return both_passes(add_rms_norm, [x, residual, gain], [x, x])

        # begin: stream
        x, late = random(64, 64), random(64, 64)
        expected = results(late)
        torch.cuda.synchronize()
        with torch.cuda.stream(torch.cuda.Stream()):
            results(x)  # After this, the allocator has memory for this stream.
            torch.cuda._sleep(100_000_000)  # A kernel that spins for so many cycles.
            x.copy_(late)  # A kernel in any other stream would run before this.
            assert_close(results(x), expected)
        # end: stream

    def test_training_follows_eager_pytorch(self) -> None:
        ours, theirs = train(add_rms_norm, 10).losses, train(eager_norm, 10).losses
        assert_close(ours, theirs, rtol=1e-3, atol=0)
        self.assertLess(ours[-1], 0.8 * ours[0])


if __name__ == "__main__":
    where = torch.cuda.get_device_name() if DEVICE == "cuda" else "the CPU"
    print(f"PyTorch {torch.__version__} on {where}", flush=True)
    unittest.main(verbosity=2)
