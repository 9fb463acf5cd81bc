"""Multiplies PyOpenCL arrays in place, on PyOpenCL's queue.

Usage: make shared && python3 examples/pyopencl_gemm.py build/libclmagma_lite.so
"""

import ctypes
import sys
from ctypes import c_char, c_char_p, c_float, c_int, c_int64, c_size_t, c_void_p

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

ROW_MAJOR, NO_TRANS = 101, 111


class Desc(ctypes.Structure):
    """clm_desc. Zero means default, so zeros stand in for the other fields, with room to spare."""

    _fields_ = (("queue", c_void_p), ("defaults", c_char * 512))


class Blas:
    def __init__(self, path: str, queue: cl.CommandQueue) -> None:
        self.library = ctypes.CDLL(path)
        self.library.clm_last_message.restype = c_char_p
        self.handle = c_void_p()
        self.check(self.library.clm_create(ctypes.byref(Desc(queue.int_ptr)), ctypes.byref(self.handle)))

    def check(self, status: int) -> None:
        if status != 0:
            raise RuntimeError(self.library.clm_last_message(self.handle).decode())

    def close(self) -> None:
        self.library.clm_destroy(self.handle)
        self.handle = c_void_p()

    def sgemm(self, a: cl_array.Array, b: cl_array.Array, c: cl_array.Array) -> None:
        """c = a @ b"""
        (m, k), n = a.shape, b.shape[1]
        if b.shape != (k, n) or c.shape != (m, n):
            raise ValueError(f"cannot multiply {a.shape} by {b.shape} into {c.shape}")
        options = map(c_int, (ROW_MAJOR, NO_TRANS, NO_TRANS))
        sizes = map(c_int64, (m, n, k))
        operands = (c_float(1), *matrix(a), *matrix(b), c_float(0), *matrix(c))
        self.check(self.library.clm_sgemm(self.handle, *options, *sizes, *operands))


def matrix(array: cl_array.Array) -> tuple[c_void_p, c_size_t, c_int64]:
    """The buffer, offset and leading dimension. PyOpenCL counts bytes, and the library elements."""
    size = array.dtype.itemsize
    if array.dtype != np.float32 or array.strides[1] != size:
        raise TypeError("expected float32 with contiguous rows")
    offset, leading = array.offset // size, array.strides[0] // size
    assert isinstance(array.base_data, cl.Buffer)
    return c_void_p(array.base_data.int_ptr), c_size_t(offset), c_int64(leading)


def main(path: str) -> None:
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    random = np.random.default_rng(1)
    a = random.random((300, 200), dtype=np.float32)
    b = random.random((200, 100), dtype=np.float32)
    a_device, b_device = cl_array.to_device(queue, a), cl_array.to_device(queue, b)
    c_device = cl_array.empty(queue, (250, 100), np.float32)

    blas = Blas(path, queue)
    blas.sgemm(a_device[50:, 20:], b_device[20:], c_device)  # slices are not copied
    blas.close()

    np.testing.assert_allclose(c_device.get(), a[50:, 20:] @ b[20:], rtol=1e-5)
    print(f"the product on {queue.device.name} agrees with NumPy")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "build/libclmagma_lite.so")
