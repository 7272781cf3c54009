"""Image-filter chains on NumPy arrays and CUDA tensors, with the bytes that the program gives.

    chain = filterscope.Chain("gaussian=2,sobel")
    edges = chain(array)
"""

from filterscope import _native
from filterscope._chain import Chain
from filterscope._contexts import free_memory
from filterscope._measuring import measure
from filterscope._stage import Stage
from filterscope._viewer import view

__all__ = ["CUDA_BUILT", "Chain", "Stage", "free_memory", "measure", "view"]
__version__ = _native.VERSION

CUDA_BUILT = bool(_native.CUDA_BUILT)
"""Whether nvcc was found when the package was built. Asking does not start CUDA."""
